import { bisect } from '../../base/bisect';
import { own } from '../../base/json';
import { pow } from '../../numeric/elementary';
import { mean } from '../../numeric/paired';
import type { Report } from '../../run/steps/state';

/** A curve that is speeding up is expected to go on so, but by no more than this factor from one span to the next. */
const MOST_SPEED_UP = 1.5;
/** A power law is taken to settle no sooner than 1/step does, since a steep start says little about the tail. */
const LARGEST_EXPONENT = 1;
/** A level is the mean of a sixth of the reports, and of at most this many. */
const MOST_IN_LEVEL = 8;
/** The scatter is that of so many of the latest reports. */
const SCATTER_WINDOW = 12;

/** 1 if the lower values of a number are of interest, and -1 if the higher are. */
export type Sign = 1 | -1;

/** One number's curve. Its values are multiplied by a sign, so that only a fall is ever of interest. */
export class Series {
  private readonly first: number;
  readonly length: number;

  constructor(
    private readonly reports: readonly Report[],
    private readonly name: string,
    private readonly sign: Sign,
    lastStep = Infinity,
  ) {
    // Once a number has been reported, every later report holds it.
    this.first = bisect(reports, ({ values }) => own(values, name) === undefined);
    this.length = Math.max(0, bisect(reports, ({ step }) => step <= lastStep) - this.first);
  }

  /** The first value, or NaN if there is none. */
  get start(): number {
    return this.valueAt(0);
  }

  /** The latest value, or NaN if there is none. */
  get last(): number {
    return this.valueAt(this.length - 1);
  }

  /** The lowest of so many latest values. */
  lowestOfLast(count: number): number {
    const length = Math.min(count, this.length);
    return Math.min(...Array.from({ length }, (_, back) => this.valueAt(this.length - 1 - back)));
  }

  /**
   * How far the value falls by the last step if it goes on as it has, which is 0 for one that is not falling. Its
   * last two spans give the rate at which it slows down. That suits a curve that settles exponentially. A power law
   * settles later, so one is fitted too, and the larger answer counts.
   */
  remainingFall(steps: number): number {
    const span = Math.min(Math.floor((this.length - 1) / 2), Math.ceil(this.length / 3));
    if (span < 1) return 0;
    const [early, middle, late] = [this.levelBack(2 * span), this.levelBack(span), this.levelBack(0)];
    const fall = middle.value - late.value;
    if (fall <= 0) return 0;
    const duration = late.step - middle.step;
    const fallBefore = ((early.value - middle.value) * duration) / (middle.step - early.step);
    const ratio = fallBefore > 0 ? Math.min(MOST_SPEED_UP, fall / fallBefore) : 1;
    const spansLeft = (steps - late.step) / duration;
    const geometric =
      Math.abs(ratio - 1) < 1e-9 ? spansLeft : (ratio * (1 - pow(ratio, spansLeft))) / (1 - ratio);
    const byPowerLaw = spansByPowerLaw(
      [early.step, middle.step, late.step, steps],
      (early.value - middle.value) / fall,
    );
    return Math.max(0, fall * Math.max(geometric, byPowerLaw) - (late.value - this.last));
  }

  /** How far the value jumps back and forth. It is 0 for a curve that only ever moves one way. */
  scatter(): number {
    const reversals: number[] = [];
    for (let index = Math.max(1, this.length - SCATTER_WINDOW); index < this.length - 1; index++) {
      const into = this.valueAt(index) - this.valueAt(index - 1);
      const outOf = this.valueAt(index + 1) - this.valueAt(index);
      reversals.push(into * outOf < 0 ? Math.min(Math.abs(into), Math.abs(outOf)) : 0);
    }
    return reversals.length > 0 ? 2 * mean(reversals) : 0;
  }

  /** The mean step and value of a few reports, which end so many before the latest. */
  private levelBack(back: number): { step: number; value: number } {
    const length = Math.max(1, Math.min(MOST_IN_LEVEL, Math.floor(this.length / 6)));
    const indexes = Array.from({ length }, (_, further) => this.length - 1 - back - further);
    return {
      step: mean(indexes.map((index) => this.reports[this.first + index]?.step ?? NaN)),
      value: mean(indexes.map((index) => this.valueAt(index))),
    };
  }

  private valueAt(index: number): number {
    const { values = {} } = (index >= 0 && index < this.length && this.reports[this.first + index]) || {};
    return this.sign * (own(values, this.name) ?? NaN);
  }
}

/**
 * The fall from the third step to the fourth, as a multiple of that from the second to the third. It follows the power
 * law whose fall from the first to the second is `multipleBefore`, and whose exponent is found by bisection.
 */
function spansByPowerLaw(
  [first, second, third, fourth]: readonly [number, number, number, number],
  multipleBefore: number,
): number {
  const multiple = (exponent: number, from: number, to: number): number =>
    (pow(from, -exponent) - pow(to, -exponent)) / (pow(second, -exponent) - pow(third, -exponent));
  let [low, high] = [1e-6, LARGEST_EXPONENT];
  for (let turn = 0; turn < 8; turn++) {
    const middle = (low + high) / 2;
    if (multiple(middle, first, second) < multipleBefore) low = middle;
    else high = middle;
  }
  return multiple(low, third, fourth);
}
