import { deriveReference } from '../pareto/hypervolume';
import { arrivals, progressOf } from '../pareto/progress';
import { fromPoint, toPoint, type Values } from '../problem/objectives';
import type { ValidCandidate } from './candidate';
import { bestOf, frontAmong } from './front';
import { candidatesIn, evaluationsSpentOn, isFailed, isValid, type RunState } from './state';

export interface Reference {
  readonly point: Values;
  /** The problem gives none, so it is derived from the whole run so far. */
  readonly derived: boolean;
}

/** A generation's own counts, and the run's front as it stood at its end. */
export interface GenerationRecord {
  readonly generation: number;
  readonly valid: number;
  readonly failed: number;
  readonly duplicates: number;
  readonly front: readonly ValidCandidate[];
  readonly best: ValidCandidate | null;
  readonly hypervolume: number;
  /** Spent by the run up to then. */
  readonly evaluations: number;
}

export interface History {
  /** Null while it can't be derived, because nothing is valid. */
  readonly reference: Reference | null;
  readonly hypervolume: number;
  /** The front is too large for its number of objectives, so the hypervolumes are sampled. */
  readonly estimated: boolean;
  /** Each rise of the hypervolume, in the order of admission. */
  readonly curve: readonly { readonly evaluations: number; readonly hypervolume: number }[];
  readonly generations: readonly GenerationRecord[];
}

/** How the run progressed. Nothing of it is logged, since a derived reference moves as the run goes on. */
export function historyOf(state: RunState): History {
  const { objectives } = state.problem;
  const valid = state.candidates.filter(isValid);
  const reference = referenceOf(state, valid);
  const { volumes, estimated } = reference
    ? progressOf(
        valid.map(({ point }) => point),
        toPoint(objectives, reference.point),
      )
    : { volumes: [], estimated: false };

  const curve: { evaluations: number; hypervolume: number }[] = [];
  let front: ValidCandidate[] = [];
  let evaluations = 0;
  let hypervolume = 0;
  let arrived = 0;
  const generations = state.generations.map(({ index, rounds }): GenerationRecord => {
    const candidates = candidatesIn(state, rounds);
    for (const candidate of candidates) {
      evaluations += evaluationsSpentOn(candidate);
      const volume = isValid(candidate) ? (volumes[arrived++] ?? 0) : 0;
      if (volume > hypervolume) curve.push({ evaluations, hypervolume: (hypervolume = volume) });
    }
    const newcomers = candidates.filter(isValid);
    front = frontAmong([...front, ...newcomers]);
    return {
      generation: index,
      valid: newcomers.length,
      failed: candidates.filter(isFailed).length,
      duplicates: rounds.reduce((sum, { repeats }) => sum + repeats.length, 0),
      ...{ front, best: bestOf(front), hypervolume, evaluations },
    };
  });
  return { reference, hypervolume, estimated, curve, generations };
}

/** A derived point lies past all that were ever on the front, so that a poor outlier does not set the scale. */
function referenceOf({ problem }: RunState, valid: readonly ValidCandidate[]): Reference | null {
  if (problem.reference?.point) return { point: problem.reference.point, derived: false };
  if (valid.length === 0) return null;
  const { joined } = arrivals(valid.map(({ point }) => point));
  return { point: fromPoint(problem.objectives, deriveReference([...joined.values()])), derived: true };
}
