import { sample, type Random } from '../../numeric/random';
import { toDecimals } from '../parameters/range';
import { nearestPoint, reachOf, sumAt, type System } from './system';
import { within } from './variables';

/** A row counts as met if it is missed by less than this share of its largest term. */
const NEGLIGIBLE = 1e-13;
/** The number that completes a sum gets this many more decimals than the others. */
const EXTRA_DECIMALS = 7;

/**
 * Moves each variable that has steps onto one, so that the continuous variables can still meet each row. It rounds,
 * and then mends the rows by a local search of at most `moves` moves. That may fail, since the task is NP-hard.
 */
export function onSteps(system: System, from: Float64Array, moves: number, random: Random): Float64Array {
  const { variables } = system;
  const stepped = variables.flatMap(({ levels }, index) => (levels ? index : []));
  const levels = variables.map((variable, index) => variable.levels?.closest(from[index]!) ?? 0);
  const point = from.map((_, index) => variables[index]!.levels?.at(levels[index]!) ?? 0);
  const rows = system.rows.map((row) => {
    const { least, most } = reachOf(row, variables, (variable) => !variable.levels);
    const size = Math.max(
      ...row.indices.map(
        (index, at) => Math.abs(row.coefficients[at]!) * variables[index]!.spanAt(from[index]!),
      ),
    );
    return { ...row, low: row.low - most, high: row.high - least, size: size || 1, sum: sumAt(row, point) };
  });
  type SteppedRow = (typeof rows)[number];
  const missOf = ({ low, high, size }: SteppedRow, sum: number): number => {
    const miss = Math.abs(within(sum, low, high) - sum) / size;
    return miss > NEGLIGIBLE ? miss : 0;
  };
  const uses = variables.map((): { row: SteppedRow; coefficient: number }[] => []);
  for (const row of rows)
    row.indices.forEach((index, at) => uses[index]!.push({ row, coefficient: row.coefficients[at]! }));
  const shiftTo = (index: number, level: number): number =>
    variables[index]!.levels!.at(level) - point[index]!;

  let last = -1;
  for (let move = 0; move < moves; move++) {
    const [broken] = sample(
      rows.filter((row) => missOf(row, row.sum) > 0),
      1,
      random,
    );
    if (!broken) break;
    const lack = within(broken.sum, broken.low, broken.high) - broken.sum;
    const options = broken.indices.flatMap((index, at) => {
      const own = variables[index]!.levels;
      const coefficient = broken.coefficients[at]!;
      if (!own || index === last || coefficient === 0) return [];
      // A step towards the row comes before a leap, so that what is lacking is shared among the variables.
      const step = levels[index]! + Math.sign(lack / coefficient);
      const leap = own.closest(point[index]! + lack / coefficient);
      const level = within(move < stepped.length || leap === levels[index] ? step : leap, 0, own.count - 1);
      const shift = shiftTo(index, level);
      const gain = uses[index]!.reduce(
        (sum, { row, coefficient }) =>
          sum + missOf(row, row.sum) - missOf(row, row.sum + coefficient * shift),
        0,
      );
      const distance = Math.abs(point[index]! + shift - from[index]!) / Math.abs(shift);
      return shift === 0 ? [] : { index, level, gain, distance };
    });
    const [best] = sample(options, Infinity, random)
      .filter(({ gain }) => gain > NEGLIGIBLE)
      .sort((a, b) => Number(move >= stepped.length) * (b.gain - a.gain) || a.distance - b.distance);
    // Where nothing helps, a random step leads out, and is not taken back at once.
    const index =
      best?.index ??
      sample(
        stepped.filter((one) => broken.indices.includes(one)),
        1,
        random,
      )[0];
    if (index === undefined) break;
    const top = variables[index]!.levels!.count - 1;
    const level = best?.level ?? within(levels[index]! + (random() < 0.5 ? -1 : 1), 0, top);
    const shift = shiftTo(index, level);
    [levels[index], point[index], last] = [level, variables[index]!.levels!.at(level), best ? -1 : index];
    for (const { row } of shift === 0 ? [] : uses[index]!) row.sum = sumAt(row, point);
  }
  return point.map((value, index) => (variables[index]!.levels ? value : from[index]!));
}

/**
 * Ways to write a point that is inside, with the most readable first. The first rounds each continuous number. The
 * second lets one number for each row complete its sum. The last is the point itself.
 */
export function* spellingsOf(system: System, point: Float64Array): Iterable<Float64Array> {
  const { variables, rows } = system;
  const rounded = (from: Float64Array, extra: number): Float64Array =>
    from.map((value, index) => {
      const { low, high, levels, decimalsAt } = variables[index]!;
      const isFixed = levels !== null || value === low || value === high;
      return isFixed ? value : within(toDecimals(value, decimalsAt(value) + extra), low, high);
    });
  const short = rounded(point, 0);
  yield short;

  const completing = new Set<number>();
  for (const { indices, coefficients } of rows) {
    const rooms = indices.map((index, at) => {
      const { low, high, levels } = variables[index]!;
      const room = Math.abs(coefficients[at]!) * Math.min(short[index]! - low, high - short[index]!);
      return levels || completing.has(index) ? 0 : room;
    });
    const most = Math.max(...rooms);
    if (most > 0) completing.add(indices[rooms.indexOf(most)]!);
  }
  yield rounded(
    nearestPoint(system, short, (index) => completing.has(index)),
    EXTRA_DECIMALS,
  );
  yield point;
}
