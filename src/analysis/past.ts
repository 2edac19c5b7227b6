import { stagesOf } from '../run/state/stages';
import type { RunState } from '../run/state/state';
import { searchFor } from '../searches/table';
import { historyOf, type GenerationRecord, type History } from './history';

/** The run under the problem that a generation had. The latest generation always has the problem as it stands. */
export function runUnderProblemOf(state: RunState, generation: number | null): RunState {
  if (generation === null || generation === state.generations.at(-1)?.index) return state;
  return state.revisions.find((revision) => (revision.generation ?? -1) >= generation)?.before ?? state;
}

/** Each generation's record under the problem that it had. `history` is that of the run as it stands. */
export function recordsAsTheyWere(state: RunState, history: History): GenerationRecord[] {
  const histories = new Map([[state, history]]);
  return history.generations.map((record, position) => {
    const then = runUnderProblemOf(state, record.generation);
    if (!histories.has(then)) histories.set(then, historyOf(then));
    return histories.get(then)?.generations[position] ?? record;
  });
}

/**
 * The run up to the end of a generation, as the chart shows it while the slider is there. Its candidates have the
 * results that they have now, or had when the problem was next revised. Null, the latest generation, or one that the run lacks gives the state itself.
 */
export function runUpTo(whole: RunState, generation: number | null): RunState {
  const state = runUnderProblemOf(whole, generation);
  const position = state.generations.findIndex(({ index }) => index === generation);
  if (generation === null || position < 0 || position === state.generations.length - 1) return state;
  const search = searchFor(state.problem);
  const stages = stagesOf(state).slice(0, position + 1);
  const stage = stages[position];
  if (!stage) return state;
  const candidates = stages.flatMap((each) => each.candidates);
  return {
    ...state,
    generations: state.generations.slice(0, position + 1),
    candidates,
    front: stage.front.members(),
    evaluations: search.evaluationsBy?.(state, generation) ?? stage.evaluations,
    calls: state.calls.filter((call) => call.generation <= generation),
    shortlist: state.shortlist.filter(({ id }) => id <= candidates.length),
    // A confirmation is about the pick at a later time, so it must not decide the best of this generation.
    confirmations: [],
    search: search.stateUpTo?.(state, generation) ?? state.search,
  };
}

/** Says which part of the whole run `runUpTo` gave, such as "generation 3 of 8". Null if it gave all of it. */
export function describePart(part: RunState, whole: RunState): string | null {
  if (part === whole) return null;
  const [end, last] = [part, whole].map(({ generations }) => generations.at(-1)?.index);
  return `${searchFor(whole.problem).words.generation} ${end} of ${last}`;
}
