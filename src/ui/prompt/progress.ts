import { counted } from '../../base/wording';
import type { RunState } from '../../run/state/state';
import {
  evolutionOf,
  idsOf,
  onlyPicksExamples,
  promptById,
  SEED,
  unscored,
  type Evolution,
} from '../../searches/prompt/state/state';
import { currentVerdict } from '../../searches/prompt/state/verdict';
import { headlineOf } from '../../searches/prompt/wording';
import { formatNumber } from '../controls/format';
import type { Progress } from '../run/header/activity';
import { generationName } from '../run/moment';

export const PROMPT_PROGRESS: Progress = {
  describeWork: (state) => ({
    headline: describeWork(evolutionOf(state)),
    detail: `${generationName(state.generations.at(-1)?.index ?? 0, state.problem)}. ${describeFindings(state)}`,
  }),
  describeFindings,
};

/** While a run is running, its latest iteration is a finished one only during the test. */
function describeWork(evolution: Evolution): string {
  const { problem, iterations, best } = evolution;
  const iteration = iterations.at(-1);
  if (!iteration) return 'Starting';
  const { validates, child, parents, rows, finished, kind } = iteration;
  const [parent = SEED] = parents;
  if (finished) {
    const left = [...new Set([SEED, best ?? SEED])].flatMap((id) =>
      unscored(evolution, id, idsOf(problem, 'test')),
    );
    return `Testing the seed and the best: ${counted(left.length, 'row')} to go`;
  }
  if (validates !== null) {
    const all = idsOf(problem, 'validation');
    return `Validating ${validates === SEED ? 'the seed' : `candidate ${validates}`}: ${all.length - unscored(evolution, validates, all).length} of ${all.length} rows`;
  }
  if (child !== null) return `Trying candidate ${child} on ${counted(rows.length, 'row')}`;
  if (kind !== 'reflection') return 'Combining two leaders';
  return unscored(evolution, parent, rows).length > 0
    ? `Running candidate ${parent} on ${counted(rows.length, 'training row')}`
    : `${onlyPicksExamples(problem, iteration) ? 'Picking examples for' : 'Reflecting on'} candidate ${parent}`;
}

function describeFindings(state: RunState): string {
  const evolution = evolutionOf(state);
  const { best } = evolution;
  if (best === null) return 'No candidate has been validated yet.';
  const [seed, top] = [SEED, best].map((id) => formatNumber(promptById(evolution, id).score ?? NaN));
  const verdict = currentVerdict(evolution);
  const scores =
    best === SEED
      ? `The seed is the best in validation, with ${seed}.`
      : `In validation the best has ${top}, and the seed ${seed}.`;
  return verdict && best !== SEED
    ? `${scores} On the test rows: ${headlineOf(verdict).toLowerCase()}.`
    : scores;
}
