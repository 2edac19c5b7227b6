import type { Problem, StoredProblem } from '../../problem/schema';
import { stopFor } from '../limits/stop';
import type { EventTable, EventType, LoggedEvent } from '../log/event-table';
import type { CommonEvent, CommonEventOf } from '../log/events';
import { NO_NOISE } from '../noise/state';
import { settingsSchema } from '../settings/settings';
import { recordFingerprint } from '../setup/fold';
import { FIRST_SETUP } from '../setup/state';
import { STEP_HANDLERS } from '../steps/fold';
import { NO_STEPS } from '../steps/state';
import { NO_CALLS } from './calls';
import { candidateById, noCandidates } from './candidates';
import { snapshot, type Draft } from './draft';
import { NO_EVALUATIONS } from './evaluations';
import { CALL_HANDLERS, interruptCalls } from './fold-calls';
import { EVALUATION_HANDLERS, interruptEvaluations } from './fold-evaluations';
import { updateGeneration } from './fold-generations';
import type { RunState, SearchState } from './state';

/** What each type of event does to the state. The compiler demands one function for every type. */
export type Handlers<Event extends LoggedEvent> = {
  readonly [Type in Event['type']]: (draft: Draft, event: Extract<Event, { type: Type }>) => void;
};

/** What the fold needs to know about a search. */
export interface SearchLog {
  /** The common events, and the search's own. */
  readonly events: EventTable;
  /** One handler for each of its own events. A handler for a common event runs after the common one. */
  readonly handlers: Readonly<Record<string, (draft: Draft, event: never) => void>>;
  /** The problem as the shared code sees it, from the form in which a log holds it. */
  problemFrom(stored: StoredProblem): Problem;
  initialState(problem: Problem): SearchState;
}

const COMMON_HANDLERS: Handlers<CommonEvent> = {
  'run-created'() {
    throw new Error('A run can be created only once.');
  },
  'settings-changed'(draft, { settings }) {
    draft.formerSettings.push({
      settings: draft.settings,
      candidates: draft.candidates.length,
      calls: draft.calls.length,
    });
    draft.settings = settingsSchema.parse(settings);
  },
  'run-started'(draft) {
    interruptWork(draft);
    draft.status = 'running';
    draft.stop = null;
  },
  'run-stopped'(draft, { status, reason, message }) {
    interruptWork(draft);
    draft.status = status;
    draft.stop = { status, reason, message };
  },
  'run-forked'(draft, { of, generation, seed }) {
    draft.settings = { ...draft.settings, seed };
    draft.forkedFrom = { run: of, generation };
  },
  'setup-recorded': (draft, { fingerprint, seq }) => recordFingerprint(draft, fingerprint, seq),
  'generation-finished'(draft) {
    updateGeneration(draft, () => ({ finished: true }));
  },
  'note-written'(draft, { text }) {
    draft.note = text;
  },
  'shortlist-changed'(draft, { candidate: id, note }) {
    if (!candidateById(draft, id)) throw new Error(`There is no candidate ${id}.`);
    const others = draft.shortlist.filter((entry) => entry.id !== id);
    draft.shortlist = note === null ? others : [...others, { id, note }].sort((a, b) => a.id - b.id);
  },
  ...EVALUATION_HANDLERS,
  ...STEP_HANDLERS,
  ...CALL_HANDLERS,
};

/** The state after these events, to which later ones can be applied in place. */
export function foldWith(search: SearchLog, events: readonly LoggedEvent[]): Draft {
  const draft = initialState(search, creationIn(events));
  for (const event of events.slice(1)) applyWith(search, draft, event);
  return draft;
}

export function creationIn([first]: readonly LoggedEvent[]): CommonEventOf<'run-created'> {
  if (first?.type !== 'run-created') throw new Error('A log must start with a "run-created" event.');
  return first as CommonEventOf<'run-created'>;
}

function initialState(search: SearchLog, created: CommonEventOf<'run-created'>): Draft {
  const { id, settings, seq, time } = created;
  const problem = search.problemFrom(created.problem);
  return snapshot({
    id,
    problem,
    revisions: [],
    // A stored run may be older than a setting, which then gets its default.
    settings: settingsSchema.parse(settings),
    formerSettings: [],
    status: 'new',
    stop: null,
    seq,
    time,
    elapsedMs: 0,
    ...noCandidates(problem),
    generations: [],
    ...NO_EVALUATIONS,
    ...NO_STEPS,
    ...NO_NOISE,
    ...FIRST_SETUP,
    ...NO_CALLS,
    note: '',
    shortlist: [],
    forkedFrom: null,
    search: search.initialState(problem),
  });
}

export function applyWith(search: SearchLog, draft: Draft, event: LoggedEvent): void {
  if (event.seq !== draft.seq + 1) throw new Error(`Event ${event.seq} follows event ${draft.seq}.`);
  draft.seq = event.seq;
  moveClock(draft, event.time, search.events[event.type]?.written);

  // A handler is found by the event's type, so it is given the very type of event that it takes.
  const common: SearchLog['handlers'] = COMMON_HANDLERS;
  common[event.type]?.(draft, event as never);
  search.handlers[event.type]?.(draft, event as never);
}

function moveClock(draft: Draft, time: number, written: EventType['written']): void {
  const running = draft.status === 'running';
  if (running && written === 'any time') return;
  if (running && written !== 'at rest') draft.elapsedMs += Math.max(0, time - draft.time);
  draft.time = time;
}

/** A log that has no stop, and that nothing is driving, was cut off. This shows its run as paused. */
export function asInterrupted(state: RunState): RunState {
  if (state.stop) return state;
  const draft = snapshot(state);
  interruptWork(draft);
  const stop = stopFor(
    'interrupted',
    'The run was interrupted. Every result is kept, and it can be resumed.',
  );
  return { ...draft, status: stop.status, stop };
}

function interruptWork(draft: Draft): void {
  interruptEvaluations(draft);
  interruptCalls(draft);
}
