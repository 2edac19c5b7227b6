import { canonicalKey, own } from '../../../base/json';
import { sample, type Random } from '../../../numeric/random';
import type { Config } from '../../../problem/schema';
import { seedOf, withoutExamples } from '../problem/problem';
import { evolutionSettingsOf } from '../settings';
import { planOf, type Plan } from '../state/records';
import {
  ancestorsOf,
  configOf,
  currentIteration,
  idsOf,
  meritsOn,
  outscores,
  promptById,
  type Evolution,
  type PromptRun,
} from '../state/state';

const TRIAL_ROWS = 5;

/** A merge or a crossover, if one is due and two leaders allow it. */
export function planMerge(run: PromptRun, random: Random): Plan | null {
  const { state, evolution } = run;
  const { iterations, leaders, problem } = evolution;
  const { kind, validates } = currentIteration(evolution);
  const merges = iterations.filter(
    (iteration) => iteration.kind === 'merge' || iteration.kind === 'crossover',
  );
  const accepted = merges.filter(
    ({ child }) => child !== null && promptById(evolution, child).judgement?.accepted,
  );
  const due =
    kind === 'reflection' && validates !== null && promptById(evolution, validates).standing === 'validated';
  if (!due || accepted.length >= evolutionSettingsOf(state.settings).merges) return null;

  const components = Object.keys(problem.components);
  const pairs = leaders.flatMap(({ id: one }, index) =>
    leaders.slice(index + 1).map(({ id: other }) => [one, other] as const),
  );
  for (const [one, other] of sample(pairs, pairs.length, random)) {
    const [ours, theirs] = [ancestorsOf(evolution, one), ancestorsOf(evolution, other)];
    if (theirs.includes(one)) continue;
    const parents = [one, other];
    const ancestor =
      Object.keys(seedOf(problem)).length > 1
        ? ours.find((id) => theirs.includes(id) && isWorthMerging(run, one, other, id))
        : undefined;
    if (ancestor !== undefined) {
      const why = `Candidates ${one} and ${other} improved different components of candidate ${ancestor}.`;
      return { ...planOf('merge', parents, why), rows: trialRows(evolution, one, other, random), ancestor };
    }
    if (components.length !== 1 || merges.some((earlier) => earlier.parents.join() === parents.join()))
      continue;
    // Two leaders may differ in their examples alone, and then there are no texts to cross.
    if (new Set(parents.map((id) => canonicalKey(withoutExamples(problem, configOf(state, id))))).size === 1)
      continue;
    const why = `Candidates ${one} and ${other} lead on different rows, and neither descends from the other.`;
    return { parents, rows: trialRows(evolution, one, other, random), kind: 'crossover', components, why };
  }
  return null;
}

function isWorthMerging(run: PromptRun, one: number, other: number, ancestor: number): boolean {
  const { state, evolution } = run;
  if (promptById(evolution, ancestor).score === null) return false;
  if ([one, other].some((id) => outscores(evolution, ancestor, id))) return false;
  const changers = Object.entries(configOf(state, ancestor)).map(
    ([name, text]) => [one, other].filter((id) => own(configOf(state, id), name) !== text).length,
  );
  return changers.includes(1) && !state.seen.has(canonicalKey(merged(run, one, other, ancestor)));
}

/** Takes each component from the parent that changed it, and from the better parent if both did. */
export function merged(run: PromptRun, one: number, other: number, ancestor: number): Config {
  const { state, evolution } = run;
  const ranked = outscores(evolution, other, one) ? [other, one] : [one, other];
  return Object.fromEntries(
    Object.entries(configOf(state, ancestor)).map(([name, old]) => [
      name,
      ranked.map((id) => own(configOf(state, id), name)).find((text) => text !== old) ?? old,
    ]),
  );
}

/** The validation rows on which a merge is tried: up to two that each parent wins, and others to fill up. */
function trialRows(evolution: Evolution, one: number, other: number, random: Random): string[] {
  const all = idsOf(evolution.problem, 'validation');
  const rows = sample(all, all.length, random);
  const wins = (winner: number, loser: number): string[] =>
    rowsWon(evolution, winner, loser, rows).slice(0, 2);
  return [...new Set([...wins(one, other), ...wins(other, one), ...rows])].slice(0, TRIAL_ROWS);
}

/** The rows on which both have been scored, and the first did better. */
export function rowsWon(
  evolution: Evolution,
  winner: number,
  loser: number,
  rows: readonly string[],
): string[] {
  const [ours, theirs] = [meritsOn(evolution, winner, rows), meritsOn(evolution, loser, rows)];
  return rows.filter((_, row) => (ours[row] ?? NaN) > (theirs[row] ?? NaN));
}
