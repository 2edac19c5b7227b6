import { memoise } from '../../../base/memoise';
import { randomFrom, sample } from '../../../numeric/random';
import { isAmongExamples } from '../examples/text';
import { namesExamples, seedOf } from '../problem/problem';
import { evolutionSettingsOf } from '../settings';
import { planOf, type Plan } from '../state/records';
import { exampleRowsOf, idsOf, promptById, rowById, type Evolution, type PromptRun } from '../state/state';
import { planMerge } from './merge';
import { pickParent } from './parent';

/** The first iteration is the seed's. Later, the user's edit comes first, then a merge, and otherwise a reflection. */
export function planIteration(run: PromptRun): Plan {
  const { state, evolution } = run;
  const { seed } = state.settings;
  const { minibatch, rewrite } = evolutionSettingsOf(state.settings);
  const { problem, edits, iterations, draws } = evolution;
  if (iterations.length === 0) return planOf('seed', [], "The problem's own text.");
  const [edit] = edits;
  if (edit && evolution.unvalidated === null)
    return planOf('edit', [edit.parent], `Your edit of candidate ${edit.parent}.`);
  const merge = planMerge(run, randomFrom(seed, iterations.length, 'merge'));
  if (merge) return merge;
  const { id, why } = pickParent(run, randomFrom(seed, iterations.length, 'parent'));
  const rows = minibatchOf(idsOf(problem, 'train'), minibatch, seed, draws);
  const components = rewrite === 'all' ? Object.keys(seedOf(problem)) : [nextComponent(evolution, id)];
  const picksExamples = components.some((name) => namesExamples(problem, name));
  return {
    kind: 'reflection',
    parents: [id],
    why,
    rows: picksExamples ? apartFromExamples(evolution, id, rows) : rows,
    components,
  };
}

/** A parent lacks an example on that example's own row, so a child would win there by merely swapping it for a like one. */
function apartFromExamples(evolution: Evolution, parent: number, rows: string[]): string[] {
  const { problem } = evolution;
  const examples = exampleRowsOf(evolution, parent);
  const others = rows.filter((row) => !isAmongExamples(problem, examples, rowById(problem, row)));
  return others.length > 0 ? others : rows;
}

const orderIn = memoise((rows: readonly string[], seed: number, epoch: number) =>
  sample(rows, rows.length, randomFrom(seed, epoch, 'epoch')),
);

/** The rows of the nth minibatch. Each epoch goes through all the rows in an order of its own. */
function minibatchOf(rows: readonly string[], size: number, seed: number, draw: number): string[] {
  const count = Math.min(size, rows.length);
  const inEpoch = Math.ceil(rows.length / count);
  const order = orderIn(rows, seed, Math.floor(draw / inEpoch));
  const start = (draw % inEpoch) * count;
  return Array.from({ length: count }, (_, index) => order[(start + index) % order.length] ?? '');
}

/** Components take turns: this is the one after the last that was rewritten for the parent, or that made the parent. */
function nextComponent(evolution: Evolution, parent: number): string {
  const names = Object.keys(seedOf(evolution.problem));
  const last =
    evolution.iterations.findLast(
      ({ kind, parents, skip }) =>
        kind === 'reflection' && parents[0] === parent && skip?.reason !== 'perfect',
    ) ?? evolution.iterations[promptById(evolution, parent).iteration];
  return names[(names.indexOf(last?.components.at(-1) ?? '') + 1) % names.length] ?? '';
}
