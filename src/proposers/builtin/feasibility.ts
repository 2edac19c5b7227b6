import type { Random } from '../../numeric/random';
import { groupByCause } from '../../run/causes';
import { isFailed, type RunState } from '../../run/state';
import { fitClassifier } from './classification';
import { siteOf, type Axis, type Site } from './encoding';
import { trainingSet } from './training';

/** Rarer causes share one model. */
const MOST_MODELS = 4;
const MOST_FAILURES = 160;
const LARGEST_MODEL = 160;

/**
 * The chance that a site is valid. Each cause of failure has a model of its own, since one cause's boundary
 * is far simpler than that of all together. A failure says nothing of the causes that it did not name.
 */
export function fitFeasibility(
  state: RunState,
  axes: readonly Axis[],
  valid: readonly Site[],
  random: Random,
): (site: Site) => number {
  const failures = trainingSet(state.candidates.filter(isFailed), [], MOST_FAILURES, random);
  const causes = groupByCause(failures).map((cause) => cause.candidates);
  const groups = [...causes.slice(0, MOST_MODELS - 1), causes.slice(MOST_MODELS - 1).flat()];
  const models = groups
    .filter((group) => group.length > 0)
    .map((group) => {
      // Mixed evenly, so that every start of the list has both kinds in proportion.
      const trials = [
        ...valid.map((site, index) => ({ site, passed: true, order: index / valid.length })),
        ...group.map(({ config }, index) => ({
          site: siteOf(axes, config),
          passed: false,
          order: index / group.length,
        })),
      ];
      return fitClassifier(axes, trials.sort((a, b) => a.order - b.order).slice(0, LARGEST_MODEL));
    });
  return (site) => models.reduce((chance, model) => chance * model(site), 1);
}
