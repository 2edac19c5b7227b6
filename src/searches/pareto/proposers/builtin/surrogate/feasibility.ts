import type { Random } from '../../../../../numeric/random';
import { isFailed } from '../../../../../run/candidate';
import { groupByCause } from '../../../../../run/causes';
import type { RunState } from '../../../../../run/state/state';
import { hasValidCandidate } from '../../../margins';
import { isInformative } from '../round-size';
import { fitClassifier, type LabelledSite } from './classification';
import { siteOf, type Axis, type Site } from './encoding';
import { trainingSet } from './training';

/** The most common causes get a classifier each, and all the rest share the last one. */
const MOST_MODELS = 4;
const MOST_FAILURES = 160;
const LARGEST_MODEL = 160;

/**
 * The chance that a site is valid. Each cause of failure has its own classifier, since one cause's boundary is
 * far simpler than that of all together. A failure is not used as an example for any other cause.
 */
export function fitFeasibility(
  state: RunState,
  axes: readonly Axis[],
  valid: readonly Site[],
  random: Random,
): (site: Site) => number {
  const causes = failedSites(state, axes, random);
  const models = [...causes.slice(0, MOST_MODELS - 1), causes.slice(MOST_MODELS - 1).flat()]
    .filter((group) => group.length > 0)
    .map((group) => fitClassifier(axes, interleave(valid, group)));
  return (site) => models.reduce((chance, model) => chance * model(site), 1);
}

/**
 * Guides a run in which nothing is valid yet. Configs that failed in an unusual way may have passed the check
 * that most others fail, so this gives the chance of avoiding the most common cause. It is null if all failures
 * have one cause, or if something is valid.
 */
export function fitCommonFailure(
  state: RunState,
  axes: readonly Axis[],
  random: Random,
): ((site: Site) => number) | null {
  const [common = [], ...others] = failedSites(state, axes, random);
  if (others.length === 0 || hasValidCandidate(state)) return null;
  return fitClassifier(axes, interleave(others.flat(), common));
}

/** The sites of a sample of the failures, grouped by cause, with the most common cause first. */
function failedSites(state: RunState, axes: readonly Axis[], random: Random): Site[][] {
  const failures = trainingSet(state.candidates.filter(isFailed), [], MOST_FAILURES, random);
  const causes = groupByCause(failures.filter((failure) => isInformative(state, failure)));
  return causes.map(({ candidates }) => candidates.map(({ config }) => siteOf(axes, config)));
}

/** Mixes passes and failures evenly, so that any prefix of the list has both in proportion. */
function interleave(passes: readonly Site[], failures: readonly Site[]): LabelledSite[] {
  return [
    ...passes.map((site, index) => ({ site, passed: true, order: index / passes.length })),
    ...failures.map((site, index) => ({ site, passed: false, order: index / failures.length })),
  ]
    .sort((a, b) => a.order - b.order)
    .slice(0, LARGEST_MODEL);
}
