import { exp, log } from '../../numeric/elementary';
import type { Random } from '../../numeric/random';
import { balance, type Equation, type Lever } from './balance';
import { within, type Variable } from './variables';

/** The variables at these indices, each times its coefficient, are to add up to between `low` and `high`. */
export interface Row {
  readonly indices: readonly number[];
  readonly coefficients: readonly number[];
  readonly low: number;
  readonly high: number;
}

/** Linear constraints as numbers. The functions here ignore steps, so they give points of the relaxed system. */
export interface System {
  readonly variables: readonly Variable[];
  readonly rows: readonly Row[];
}

/** The sum of an inequality moves so much more easily than a variable that it hardly holds the variables back. */
const FREEDOM_OF_A_SUM = 30;

export function sumAt({ indices, coefficients }: Row, point: ArrayLike<number>): number {
  return indices.reduce((sum, index, at) => sum + coefficients[at]! * point[index]!, 0);
}

/** The least and the most that the chosen variables can add to a row. */
export function reachOf(
  { indices, coefficients }: Pick<Row, 'indices' | 'coefficients'>,
  variables: readonly Variable[],
  counts: (variable: Variable) => boolean = () => true,
): { least: number; most: number } {
  let [least, most] = [0, 0];
  indices.forEach((index, at) => {
    const variable = variables[index]!;
    if (!counts(variable)) return;
    const ends = [coefficients[at]! * variable.low, coefficients[at]! * variable.high];
    least += Math.min(...ends);
    most += Math.max(...ends);
  });
  return { least, most };
}

/** The point inside that is nearest to `from`, with distances in shares of each range. Only free variables move. */
export function nearestPoint(
  { variables, rows }: System,
  from: ArrayLike<number>,
  isFree: (index: number) => boolean,
): Float64Array {
  const spring = (start: number, span: number, low: number, high: number): Lever => ({
    span,
    at: (pull) => within(start + span * pull, low, high),
  });
  const levers = variables.map(({ low, high, spanAt }, index) =>
    spring(from[index]!, isFree(index) ? spanAt(from[index]!) : 0, low, high),
  );
  const sumLever = (row: Row): Lever => {
    const spans = row.indices.map((index, at) => Math.abs(row.coefficients[at]! * levers[index]!.span));
    const start = within(sumAt(row, from), row.low, row.high);
    return spring(start, FREEDOM_OF_A_SUM * Math.max(...spans), row.low, row.high);
  };
  return balanced(levers, rows, sumLever, 1e-15);
}

/**
 * A random point inside. Independent draws are tilted exponentially, all together, until the rows hold. Of all
 * such families that one has the most entropy, so the points are close to uniform. For a mixture they are
 * normalised exponential draws, which is the usual way to draw from a simplex.
 */
export function randomPoint({ variables, rows }: System, random: Random): Float64Array {
  const levers = variables.map(({ low, high, at }): Lever => {
    const draw = random();
    return { span: high - low, at: (pull) => at(tilted(draw, pull)) };
  });
  const sumLever = (row: Row): Lever => {
    const { least, most } = reachOf(row, variables);
    const low = within(least, row.low, row.high);
    const [span, draw] = [within(most, row.low, row.high) - low, random()];
    return { span, at: (pull) => low + span * tilted(draw, pull) };
  };
  return balanced(levers, rows, sumLever, 1e-4);
}

/** The quantile `draw` of the density on 0 to 1 that is proportional to exp(pull · x). */
function tilted(draw: number, pull: number): number {
  if (pull > 0) return 1 - tilted(1 - draw, -pull);
  if (pull > -1e-4) return draw + (pull * draw * (1 - draw)) / 2;
  return Math.min(1, log(1 - draw + draw * exp(pull)) / pull);
}

/** An inequality becomes an equation by giving its sum a lever of its own, which stays between its bounds. */
function balanced(
  variables: readonly Lever[],
  rows: readonly Row[],
  sumLever: (row: Row) => Lever,
  precision: number,
): Float64Array {
  const levers = [...variables];
  const equations = rows.map((row): Equation => {
    if (row.low === row.high) return { ...row, total: row.low };
    const index = levers.push(sumLever(row)) - 1;
    return { indices: [...row.indices, index], coefficients: [...row.coefficients, -1], total: 0 };
  });
  return balance(levers, equations, precision).slice(0, variables.length);
}
