import type { Problem } from '../../problem/schema';
import type { Stop } from '../limits/stop';
import type { NoiseState } from '../noise/state';
import type { RevisionSummary } from '../revision';
import type { SettingsState } from '../settings/former';
import type { SetupState } from '../setup/state';
import type { StepState } from '../steps/state';
import type { CallState } from './calls';
import type { CandidateState } from './candidates';
import type { EvaluationState } from './evaluations';
import type { GenerationState } from './generations';

/** What a search keeps for itself. Each search has a function that gives it back with its full type. */
export interface SearchState {
  readonly kind: string;
}

/** Whether the run is going, and how far its log has come. */
interface StatusState {
  readonly status: 'new' | 'running' | Stop['status'];
  readonly stop: Stop | null;
  /** The number of the last event. */
  readonly seq: number;
  /** The time of the last event that moved the run's clock. */
  readonly time: number;
  /** Time spent running, up to then. */
  readonly elapsedMs: number;
}

/** What a person has written into a run of any search. */
interface AnnotationState {
  /** The user's note to the model. */
  readonly note: string;
  /** Candidates that the user has marked, each with a note. */
  readonly shortlist: readonly { readonly id: number; readonly note: string }[];
  readonly forkedFrom: { readonly run: string; readonly generation: number } | null;
}

/** A change of the problem in the course of a run. It ends the generation in which it is made. */
export interface Revision extends RevisionSummary {
  /** The generation that it ended. Null if none had begun, or if only the problem's wording changed. */
  readonly generation: number | null;
  /** The run as it stood just before. */
  readonly before: RunState;
}

/** Everything that is known about a run. It is computed from the log alone. */
export interface RunState
  extends
    StatusState,
    SettingsState,
    CandidateState,
    GenerationState,
    EvaluationState,
    StepState,
    NoiseState,
    SetupState,
    CallState,
    AnnotationState {
  readonly id: string;
  /** The problem as it stands, after the revisions. */
  readonly problem: Problem;
  readonly revisions: readonly Revision[];
  readonly search: SearchState;
}
