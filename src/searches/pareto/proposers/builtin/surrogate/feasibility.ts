import type { Random } from '../../../../../numeric/random';
import { isFailed, type FailedCandidate } from '../../../../../run/candidate';
import { groupByCause } from '../../../../../run/causes';
import type { RunState } from '../../../../../run/state/state';
import { isEvidence } from '../pace';
import { fitClassifier, type Trial } from './classification';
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
  const causes = causesOf(state, random);
  const models = [...causes.slice(0, MOST_MODELS - 1), causes.slice(MOST_MODELS - 1).flat()]
    .filter((group) => group.length > 0)
    .map((group) => fitClassifier(axes, mixed(valid, sitesOf(axes, group))));
  return (site) => models.reduce((chance, model) => chance * model(site), 1);
}

/**
 * With nothing valid, the only lead is that some configs fail in another way than most: they may have got
 * past the first hurdle. Gives the chance of escaping the most common cause, or null without such a lead.
 */
export function fitEscape(
  state: RunState,
  axes: readonly Axis[],
  random: Random,
): ((site: Site) => number) | null {
  const [common = [], ...others] = causesOf(state, random);
  if (others.length === 0 || state.front.length > 0) return null;
  return fitClassifier(axes, mixed(sitesOf(axes, others.flat()), sitesOf(axes, common)));
}

function causesOf(state: RunState, random: Random): (readonly FailedCandidate[])[] {
  const failures = trainingSet(state.candidates.filter(isFailed), [], MOST_FAILURES, random).filter(
    (failure) => isEvidence(state, failure),
  );
  return groupByCause(failures).map((cause) => cause.candidates);
}

function sitesOf(axes: readonly Axis[], failures: readonly FailedCandidate[]): Site[] {
  return failures.map(({ config }) => siteOf(axes, config));
}

/** Mixed evenly, so that every start of the list has both kinds in proportion. */
function mixed(passes: readonly Site[], failures: readonly Site[]): Trial[] {
  return [
    ...passes.map((site, index) => ({ site, passed: true, order: index / passes.length })),
    ...failures.map((site, index) => ({ site, passed: false, order: index / failures.length })),
  ]
    .sort((a, b) => a.order - b.order)
    .slice(0, LARGEST_MODEL);
}
