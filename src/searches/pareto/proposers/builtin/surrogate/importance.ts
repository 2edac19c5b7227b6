import { mean, sum } from '../../../../../numeric/paired';
import { randomFrom, sample } from '../../../../../numeric/random';
import { isValid } from '../../../../../run/candidate';
import type { RunState } from '../../../../../run/state/state';
import { repairSite } from '../repair';
import { axesOf, siteOf, type Site } from './encoding';
import { fitFeasibility } from './feasibility';
import { fitRegression } from './regression';
import { scaled, scaleOf } from './scales';
import { scatterIn } from './scatter';
import { measuredPoint, trainingSet } from './training';

export interface Importance {
  /** An objective's name, or null for whether a config is valid. */
  readonly of: string | null;
  /** Each parameter's share. The shares sum to 1, or are all 0 where nothing varies. */
  readonly shares: ReadonlyMap<string, number>;
}

const FEWEST_FOR_IMPORTANCE = 10;
const LARGEST_SET = 120;
const SWAPS = 150;

/**
 * How much each parameter moves the surrogate's forecast when it alone takes the value of another candidate: its
 * total effect, over the part of the space that the run has visited.
 */
export function importancesIn(state: RunState): Importance[] {
  const valid = state.candidates.filter(isValid);
  if (valid.length < FEWEST_FOR_IMPORTANCE) return [];
  const axes = axesOf(state.problem.parameters, {}, state.problem.constraints);
  const random = randomFrom('importance');
  const training = trainingSet(valid, [], LARGEST_SET, random);
  const sites = training.map(({ config }) => siteOf(axes, config));
  const any = (among: readonly Site[]): Site => among[Math.floor(random() * among.length)]!;

  const sharesFor = (forecast: (site: Site) => number, among: readonly Site[]): Map<string, number> => {
    const bases = Array.from({ length: SWAPS }, () => any(among)).map((site) => ({
      site,
      value: forecast(site),
    }));
    const effects = axes.map((_, axis) =>
      mean(
        bases.map(({ site, value }) => {
          const other = any(among)[axis]!;
          const change = Number.isNaN(other)
            ? 0
            : forecast(repairSite(axes, site.with(axis, other), random)) - value;
          return change * change;
        }),
      ),
    );
    const total = sum(effects) || 1;
    return new Map(
      axes.map(({ name }) => [name, sum(effects.filter((_, at) => axes[at]!.name === name)) / total]),
    );
  };
  const importances: Importance[] = state.problem.objectives.map(({ name }, axis) => {
    const scale = scaleOf(valid.map((one) => measuredPoint(state, one)[axis]!));
    const values = Float64Array.from(training, (one) => scaled(scale, measuredPoint(state, one)[axis]!));
    const { posterior } = fitRegression(axes, sites, values, scatterIn(state, training, name, scale));
    return { of: name, shares: sharesFor((site) => posterior.at(site).mean, sites) };
  });
  if (state.failed.length < 3) return importances;
  const failures = sample(state.failed, sites.length, random).map((id) =>
    repairSite(axes, siteOf(axes, state.candidates[id - 1]!.config), random),
  );
  const chanceAt = fitFeasibility(state, axes, sites, random);
  return [...importances, { of: null, shares: sharesFor(chanceAt, [...sites, ...failures]) }];
}
