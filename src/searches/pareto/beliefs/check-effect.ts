import { own } from '../../../base/json';
import { memoise } from '../../../base/memoise';
import { counted, rounded } from '../../../base/wording';
import { studentQuantile } from '../../../numeric/paired';
import { centredRanks, median } from '../../../numeric/statistics';
import { isInRegion, type EffectBelief } from '../../../problem/beliefs';
import { isHigherBetter } from '../../../problem/checking/beliefs';
import type { Problem } from '../../../problem/schema';
import { adjustedEffect, type Effect } from './adjusted-effect';
import { untested, type Finding } from './finding';
import type { Response } from './responses';

const FEWEST_A_SIDE = 2;
const FEWEST_RESULTS = 6;
/** So few results can't settle a belief, but they can already move its weight. */
const FEWEST_FOR_SUPPORT = 4;
/** Beliefs are checked after every result, so an interval is this much wider than one of 95% for a single look. */
const WIDENING = 1.1;
/** An effect below this many standard deviations of the ranks, which is about 3 places in 100, counts as none. */
const SMALLEST_EFFECT = 0.1;

/** The results in which the parameter is active, by their places in the response. */
interface Sides {
  /** Those inside the region, or those with the higher values. */
  readonly these: readonly number[];
  readonly those: readonly number[];
  /** How far each result is on the first side, from -0.5 to 0.5. It is NaN where the parameter is inactive. */
  readonly contrast: readonly number[];
}

/** Compares results on the two sides of a belief, with the effects of the other parameters taken out. */
export function checkEffect(belief: EffectBelief, problem: Problem, response: Response): Finding {
  return checkAgainst(belief, response, problem);
}

const checkAgainst = memoise((belief: EffectBelief, response: Response, problem: Problem): Finding => {
  const sides = sidesOf(belief, response);
  const counts = [sides.these.length, sides.those.length] as const;
  const total = counts[0] + counts[1];
  if (total === 0) return untested('There is no result to check it against yet.');
  const tally = tallyOf(belief, sides);
  if (Math.min(...counts) === 0 || total < FEWEST_FOR_SUPPORT)
    return untested(`Too few to compare: ${tally}.`);

  const effect = adjustedEffect(response, belief.parameter, sides.contrast);
  const wantsMore = isHigherBetter(belief.objective, problem);
  const claimed = belief.type === 'raises' || (belief.type === 'promising' && wantsMore) ? 1 : -1;
  const size = claimed * effect.size;
  const support = size / effect.error;
  if (Math.min(...counts) < FEWEST_A_SIDE || total < FEWEST_RESULTS)
    return untested(`Too few to compare: ${tally}.`, support);

  const margin = WIDENING * studentQuantile(total - 3) * effect.error;
  const allowing =
    Object.keys(problem.parameters).length > 1 ? 'Allowing for the other parameters, ' : 'So far, ';
  const bestOf = (side: readonly number[]): number =>
    Math.max(...side.map((index) => claimed * response.values[index]!));
  if (size > margin && belief.type === 'promising' && bestOf(sides.those) > bestOf(sides.these))
    return untested(`Results are better there on the whole, but the best lies elsewhere (${tally}).`);
  if (Math.abs(size) > margin) {
    const evidence = `${allowing}${describeEffect(belief, effect)}. ${figuresOf(belief, response, sides, effect)}`;
    return { status: size > 0 ? 'held' : 'refuted', evidence, support };
  }
  return size + margin < SMALLEST_EFFECT && size - margin > -2 * SMALLEST_EFFECT
    ? { status: 'refuted', evidence: `${allowing}it makes next to no difference (${tally}).`, support }
    : untested(`No clear difference yet between ${tally}.`, support);
});

function sidesOf(belief: EffectBelief, { configs }: Response): Sides {
  const values = configs.map((config) => {
    const value = own(config, belief.parameter);
    if (value === undefined) return NaN;
    return Number(belief.type === 'promising' ? isInRegion(belief, config) : value);
  });
  const active = values.flatMap((value, index) => (Number.isNaN(value) ? [] : index));
  const ranks = centredRanks(values);
  const spread = Math.max(...ranks) - Math.min(...ranks) || 1;
  const isFirst = (index: number): boolean =>
    belief.type === 'promising' ? values[index] === 1 : ranks[index]! > 0;
  return {
    these: active.filter(isFirst),
    those: active.filter((index) => !isFirst(index)),
    contrast: values.map((value, index) => (Number.isNaN(value) ? NaN : ranks[index]! / spread)),
  };
}

/** The sizes of the two sides in words, each after its figure if there are any. */
function tallyOf({ type }: EffectBelief, { these, those }: Sides, figures: readonly number[] = []): string {
  const [here, there] = type === 'promising' ? ['there', 'elsewhere'] : ['at higher values', 'at lower ones'];
  const [first = '', second = ''] = figures.map((figure) => `${figure} in `);
  return `${first}${counted(these.length, 'result')} ${here} and ${second}${those.length} ${there}`;
}

function describeEffect({ type, parameter, objective }: EffectBelief, { size }: Effect): string {
  if (type !== 'promising') return `${objective} ${size > 0 ? 'rises' : 'falls'} as ${parameter} rises`;
  if (objective !== undefined) return `${objective} is ${size > 0 ? 'higher' : 'lower'} there`;
  return `results there are ${size > 0 ? 'further from' : 'nearer to'} the front`;
}

/** Plain medians are easier to trust than an adjusted effect, but they are left out where they would contradict it. */
function figuresOf(belief: EffectBelief, { values }: Response, sides: Sides, { size }: Effect): string {
  const [first = NaN, second = NaN] = [sides.these, sides.those].map((side) =>
    rounded(median(side.map((index) => values[index]!)), 3),
  );
  return belief.objective !== undefined && (first - second) * size > 0
    ? `Its median is ${tallyOf(belief, sides, [first, second])}.`
    : `That rests on ${tallyOf(belief, sides)}.`;
}
