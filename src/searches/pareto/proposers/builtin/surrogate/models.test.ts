import { expect, test } from 'vitest';
import { normal, randomFrom } from '../../../../../numeric/random';
import { improvement } from '../../../../../pareto/hypervolume';
import { faultsIn } from '../../../../../problem/config';
import { randomConfig } from '../../../../../problem/space';
import { undominatedRegion } from '../boxes';
import { expectedImprovement } from '../improvement';
import { neighbourOf } from '../moves';
import { fitClassifier } from './classification';
import { randomSite } from '../repair';
import { axesOf, configOf, siteOf } from './encoding';
import { hyperparameterCount } from './kernel';
import { rankingOf } from './objective/ranking';
import { fitRegression, regressionLoss } from './regression';
import { unwarped } from './objective/warp';
import fc from 'fast-check';

const MIXED = {
  depth: { type: 'int', low: 1, high: 300, log: true, when: { mode: ['b', 'c'], on: [true] } },
  rate: { type: 'float', low: 1e-6, high: 1, log: true },
  share: { type: 'float', low: 0.5, high: 0.97, step: 0.05, when: { size: [2, 64] } },
  mode: { type: 'categorical', choices: ['a', 'b', 'c'] },
  size: { type: 'categorical', choices: [64, 2, 8] },
  on: { type: 'bool' },
  fast: { type: 'bool', when: { on: [true] } },
  safe: { type: 'bool' },
  copies: { type: 'int', low: 1, high: 2 },
  fixed: { type: 'float', low: 3, high: 3 },
  stages: { type: 'permutation', items: ['p', 'q', 'r', 's', 't'], when: { on: [true] } },
  flags: { type: 'subset', items: ['f', 'g', 'h', 'i'], min: 1, max: 3 },
};
const PLANE = axesOf({ x: { type: 'float', low: 0, high: 1 }, y: { type: 'float', low: 0, high: 1 } });
const times = (length, make) => Array.from({ length }, make);
const ofOrders = (axes, random) =>
  times(hyperparameterCount(axes) - 2 * axes.length - 2, () => normal(random) - 1);

test('a config survives the trip through its site, and every move from it gives a valid config', () => {
  const axes = axesOf(MIXED);
  const survives = fc.property(fc.nat(), (seed) => {
    const random = randomFrom(seed);
    const config = randomConfig(MIXED, random);
    expect(configOf(MIXED, axes, siteOf(axes, config))).toEqual(config);
    const next = configOf(MIXED, axes, neighbourOf(axes, siteOf(axes, config), 0.5, random));
    expect(faultsIn(MIXED, next)).toEqual([]);
  });
  fc.assert(survives, { seed: 1, numRuns: 300 });
});

test.each([-1.5, 0, 0.7, 2.5])("the likelihood's gradient matches finite differences at bend %d", (bend) => {
  const axes = axesOf(MIXED);
  const random = randomFrom(bend);
  const sites = times(15, () => randomSite(axes, random));
  const values = Float64Array.from(sites, random);
  const settings = Float64Array.of(
    ...times(2 * axes.length, () => normal(random) / 2),
    -3,
    0.5,
    ...ofOrders(axes, random),
    bend,
  );
  const lossAt = (at) => regressionLoss(axes, sites, values, [-1, 2], at);
  lossAt(settings).gradient.forEach((slope, index) => {
    const shifted = (step) => lossAt(settings.with(index, settings[index] + step)).value;
    expect(slope).toBeCloseTo((shifted(1e-4) - shifted(-1e-4)) / 2e-4, 4);
  });
});

test.each([-0.5, 0.7])('with noise, the gradient matches finite differences at bend %d', (bend) => {
  const axes = axesOf(MIXED);
  const random = randomFrom(bend);
  const sites = times(15, () => randomSite(axes, random));
  const values = Float64Array.from(sites, random);
  const scatter = {
    magnitudeOf: (value) => 0.2 + 2 * value,
    counts: times(15, () => 1 + Math.floor(3 * random())),
    replicates: times(3, () => ({ magnitude: 2 * random(), deviation: random() / 10, freedom: 2 })),
  };
  const levels = values.map((value) => 0.8 * value + 0.2 * random());
  const kernel = [...times(2 * axes.length, () => normal(random) / 2), -3, 0.5, ...ofOrders(axes, random)];
  const settings = Float64Array.of(...kernel, -2, 0.8, bend);
  const lossAt = (at) => regressionLoss(axes, sites, values, [-1, 2], at, { scatter, levels });
  lossAt(settings).gradient.forEach((slope, index) => {
    const shifted = (step) => lossAt(settings.with(index, settings[index] + step)).value;
    expect(slope).toBeCloseTo((shifted(1e-4) - shifted(-1e-4)) / 2e-4, 4);
  });
});

test('a regression finds the warp of an exponential, and predicts it closely', () => {
  const random = randomFrom(1);
  const truth = ([x, y]) => Math.exp(3 * x + y - 4);
  const sites = times(25, () => randomSite(PLANE, random));
  const { posterior, bend, centre } = fitRegression(PLANE, sites, Float64Array.from(sites, truth));
  expect(bend).toBeGreaterThan(3);
  for (const site of times(20, () => randomSite(PLANE, random))) {
    expect(Math.abs(unwarped(posterior.at(site).mean + centre, bend) - truth(site))).toBeLessThan(0.02);
    const surer = posterior.assuming(site).at(site);
    expect(surer.mean).toBe(posterior.at(site).mean);
    expect(surer.deviation).toBeLessThan(posterior.at(site).deviation);
  }
});

test('a classifier is sure on both sides of a sharp boundary, and unsure of coin flips', () => {
  const random = randomFrom(2);
  const sites = times(60, () => randomSite(PLANE, random));
  const fit = (passes) =>
    fitClassifier(
      PLANE,
      sites.map((site) => ({ site, passed: passes(site) })),
    );
  const sharp = fit(([x, y]) => x > y);
  expect(sharp([0.6, 0.4])).toBeGreaterThan(0.9);
  expect(sharp([0.4, 0.6])).toBeLessThan(0.1);
  const flaky = fit(() => random() < 0.5);
  const sureness = times(50, () => Math.abs(flaky(randomSite(PLANE, random)) - 0.5));
  expect(sureness.reduce((sum, value) => sum + value) / 50).toBeLessThan(0.2);
});

test.each([
  [[0], 0],
  [[3, -0.4], 0],
  [[0, 1, -0.3], 0],
  [[0], 0.7],
  [[2, -0.4], 0.7],
])(
  'the expected improvement equals that of sampling, with bends %j and a rank share of %d',
  (bends, share) => {
    const random = randomFrom(3);
    const front = times(6, () => bends.map(() => 0.2 + 0.8 * random()));
    const reference = bends.map(() => 1.1);
    const ranking = rankingOf(Float64Array.from(times(30, () => random() ** 3)), share);
    const mixture = [
      { mean: 0.3, deviation: 0.2 },
      { mean: 0.1, deviation: 0.3 },
    ];
    const draw = (bend) => {
      const { mean, deviation } = mixture[Math.floor(2 * random())];
      return ranking.unranked(unwarped(mean + deviation * normal(random), bend));
    };
    const sampled = times(40_000, () => improvement(bends.map(draw), front, reference)).reduce(
      (sum, gain) => sum + gain,
    );
    const region = undominatedRegion(
      front,
      bends.map(() => -Infinity),
      reference,
      random,
    );
    const gainOf = expectedImprovement(
      region,
      bends.map((bend) => ({ ranking, bend })),
    );
    expect(gainOf(bends.map(() => mixture)) / (sampled / 40_000)).toBeCloseTo(1, 1);
  },
);

test('a ranking closes the gap at a cliff, keeps the order, and can be undone', () => {
  const values = Float64Array.from(times(30, (_, at) => (at < 15 ? at / 1000 : 1 - (29 - at) / 1000)));
  const { ranked, unranked } = rankingOf(values, 0.7);
  expect(ranked(0.009) - ranked(0)).toBeGreaterThan(0.2);
  for (let value = -0.5; value < 1.5; value += 0.013) {
    expect(ranked(value + 0.001)).toBeGreaterThan(ranked(value));
    expect(unranked(ranked(value))).toBeCloseTo(value, 9);
  }
});

test('a regression learns more from 1,500 results than from 160', () => {
  const axes = axesOf(Object.fromEntries(times(12, (_, at) => [`flag${at}`, { type: 'bool' }])));
  const random = randomFrom(5);
  const truth = (site) => site.reduce((sum, on, at) => sum + (on * (at + 1)) / 160, 0.25);
  const sites = times(1500, () => randomSite(axes, random));
  const values = Float64Array.from(sites, (site) => truth(site) + 0.08 * normal(random));
  const probes = times(100, () => randomSite(axes, random));
  const [few, many] = [160, 1500].map((count) =>
    fitRegression(axes, sites.slice(0, count), values.slice(0, count)),
  );
  const errorOf = ({ posterior, centre, bend }) =>
    Math.hypot(...probes.map((site) => unwarped(posterior.at(site).mean + centre, bend) - truth(site)));
  expect(errorOf(many)).toBeLessThan(0.6 * errorOf(few));
  const [before, after] = [many.posterior, many.posterior.assuming(probes[0])].map((one) =>
    one.at(probes[0]),
  );
  expect(after.mean).toBe(before.mean);
  expect(after.deviation).toBeLessThan(before.deviation);
});

test('a region that is too intricate to keep whole still gives nearly the right gain', () => {
  const random = randomFrom(4);
  const each = (value) => times(6, () => value);
  const front = times(40, () => {
    const direction = times(6, random);
    return direction.map((value) => value / Math.hypot(...direction));
  });
  const region = undominatedRegion(front, each(-Infinity), each(1.1), random);
  expect(region.some(({ weight }) => weight > 1)).toBe(true);
  const gain = expectedImprovement(
    region,
    each({ ranking: rankingOf(Float64Array.of(0, 1), 0), bend: 0 }),
  )(each([{ mean: 0.1, deviation: 1e-6 }]));
  expect(Math.abs(gain / improvement(each(0.1), front, each(1.1)) - 1)).toBeLessThan(0.15);
});
