import { randomFrom } from '../../../numeric/random';
import type { PromptRun } from '../context';
import { evolutionSettingsOf } from '../settings';
import type { Plan } from '../state/records';
import { idsOf, promptById, type Evolution } from '../state/state';
import { planMerge } from './merge';
import { minibatchOf } from './minibatch';
import { pickParent } from './parent';

export const SEED_PLAN: Plan = {
  kind: 'seed',
  parents: [],
  why: "The problem's own text.",
  rows: [],
  components: [],
};

/** The user's edit comes first, then a merge, and otherwise a reflection. */
export function planIteration(run: PromptRun): Plan {
  const { state, evolution } = run;
  const { seed } = state.settings;
  const { minibatch, rewrite } = evolutionSettingsOf(state.settings);
  const {
    problem,
    edits: [edit],
    iterations,
    draws,
  } = evolution;
  if (edit && evolution.tip === null)
    return {
      kind: 'edit',
      parents: [edit.parent],
      why: `Your edit of candidate ${edit.parent}.`,
      rows: [],
      components: [],
    };
  const merge = planMerge(run, randomFrom(seed, iterations.length, 'merge'));
  if (merge) return merge;
  const { id, why } = pickParent(run, randomFrom(seed, iterations.length, 'parent'));
  return {
    kind: 'reflection',
    parents: [id],
    why,
    rows: minibatchOf(idsOf(problem, 'train'), minibatch, seed, draws),
    components: rewrite === 'all' ? Object.keys(problem.components) : [nextComponent(evolution, id)],
  };
}

/** The one after the last that was rewritten for this parent, or else after the one that made it. */
function nextComponent(evolution: Evolution, parent: number): string {
  const names = Object.keys(evolution.problem.components);
  const last =
    evolution.iterations.findLast(
      ({ kind, parents, skip }) =>
        kind === 'reflection' && parents[0] === parent && skip?.reason !== 'perfect',
    ) ?? evolution.iterations[promptById(evolution, parent).iteration];
  return names[(names.indexOf(last?.components.at(-1) ?? '') + 1) % names.length] ?? '';
}
