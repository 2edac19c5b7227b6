import { takesEvaluation } from '../../../../run/candidate';
import { paretoStateOf } from '../../state/state';
import type { Schedule } from '../hybrid/schedule';

/** The fewest candidates that are measured between two questions, so that 30 evaluations take at most four. */
const SHORTEST_GAP = 8;
/** A question waits for the next generation if this one has less room, since most of the reply would go unused. */
const LEAST_ROOM = 6;
const OPENING_BATCH = 6;
const LATER_BATCH = 10;

/** The first four questions are the shortest gap apart. Each later gap is longer, since a model then adds less. */
function gapAfter(asked: number): number {
  return asked === 0 ? 0 : SHORTEST_GAP * Math.max(1, asked - 2);
}

/** How far a run has come. `sinceLast` counts the candidates measured since the last question. */
interface Progress {
  readonly asked: number;
  readonly sinceLast: number;
  /** The valid candidates that the generation lacks. */
  readonly wanted: number;
}

/** How many more candidates are measured before the next question. */
export function waitForQuestion({ asked, sinceLast, wanted }: Progress, population: number): number {
  const wait = gapAfter(asked) - sinceLast;
  if (wait > 0) return wait;
  return wanted < Math.min(LEAST_ROOM, population) ? wanted : 0;
}

/** Each question costs a person a minute, so a hybrid asks a chat more rarely than an API, and for more candidates. */
export const CHAT_SCHEDULE: Schedule = {
  plan({ state, wanted }) {
    const { asked, candidatesAtLast, open } = paretoStateOf(state).questions;
    if (open !== null) return { isDue: true, stretch: gapAfter(asked) };
    const sinceLast = state.candidates.slice(candidatesAtLast).filter(takesEvaluation).length;
    const wait = waitForQuestion({ asked, sinceLast, wanted }, state.settings.population);
    return wait > 0 ? { isDue: false, stretch: wait } : { isDue: true, stretch: gapAfter(asked + 1) };
  },
  batch: ({ batchSize }, wanted, hasResults) =>
    hasResults
      ? (batchSize ?? Math.min(LATER_BATCH, wanted + 2))
      : Math.min(batchSize ?? OPENING_BATCH, wanted),
};
