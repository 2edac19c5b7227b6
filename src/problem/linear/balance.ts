import { cholesky, dot, emptyTriangle, solve } from '../../numeric/cholesky';

/** A number that a pull moves. It never falls as the pull grows, and a pull of 1 moves it by about `span`. */
export interface Lever {
  readonly span: number;
  readonly at: (pull: number) => number;
}

/** The levers at these indices, each times its coefficient, are to add up to `total`. */
export interface Equation {
  readonly indices: readonly number[];
  readonly coefficients: readonly number[];
  readonly total: number;
}

const MOST_STEPS = 40;
const MOST_TRIALS = 40;
/** A step that grows this many times over without an effect shows that the equations can't all hold. */
const LONGEST_STEP = 1e7;

/**
 * Pulls the levers until the equations hold within `precision`, or as nearly as they can, and returns their values.
 * Each equation has a Lagrange multiplier that pulls on its levers. Those are found by Newton's method, which
 * converges since they maximise a concave function.
 */
export function balance(
  levers: readonly Lever[],
  given: readonly Equation[],
  precision: number,
): Float64Array {
  const equations = given.map((equation) => normalised(equation, levers));
  const valuesAt = (pulls: Float64Array): Float64Array => pulls.map((pull, index) => levers[index]!.at(pull));
  const missesOf = (values: Float64Array): Float64Array =>
    Float64Array.from(equations, ({ indices, coefficients, total }) =>
      indices.reduce((miss, index, at) => miss - coefficients[at]! * values[index]!, total),
    );

  let pulls = new Float64Array(levers.length);
  let values = valuesAt(pulls);
  let misses = missesOf(values);
  for (let step = 0; step < MOST_STEPS; step++) {
    const size = Math.sqrt(dot(misses, misses));
    if (!(size > precision)) break;
    const direction = newtonDirection(levers, equations, pulls, misses, size);
    const change = new Float64Array(levers.length);
    equations.forEach(({ indices, coefficients }, row) =>
      indices.forEach(
        (index, at) => (change[index]! += direction[row]! * coefficients[at]! * levers[index]!.span),
      ),
    );
    // The misses along the direction fall as the step grows. The search ends where little of them is left.
    const [from, firstSlope] = [pulls, dot(direction, misses)];
    let [short, long, length] = [0, Infinity, 1];
    for (let trial = 0; trial < MOST_TRIALS; trial++) {
      pulls = from.map((pull, index) => pull + length * change[index]!);
      values = valuesAt(pulls);
      misses = missesOf(values);
      const slope = dot(direction, misses);
      if (Math.abs(slope) <= 0.5 * firstSlope) break;
      if (length > LONGEST_STEP) return values;
      if (slope > 0) short = length;
      else long = length;
      length = long === Infinity ? 4 * length : (short + long) / 2;
    }
  }
  return values;
}

function normalised({ indices, coefficients, total }: Equation, levers: readonly Lever[]): Equation {
  const norm = Math.max(0, ...indices.map((index, at) => Math.abs(coefficients[at]! * levers[index]!.span)));
  // An equation that no lever can move is left out, by making it 0 = 0.
  const scale = norm > 0 ? 1 / norm : 0;
  return { indices, coefficients: coefficients.map((one) => one * scale), total: total * scale };
}

function newtonDirection(
  levers: readonly Lever[],
  equations: readonly Equation[],
  pulls: Float64Array,
  misses: Float64Array,
  size: number,
): Float64Array {
  const weights = pulls.map((pull, index) => {
    const { at, span } = levers[index]!;
    const nudge = 1e-6 * (1 + Math.abs(pull));
    return (span * (at(pull + nudge) - at(pull - nudge))) / (2 * nudge);
  });
  const curvature = emptyTriangle(equations.length);
  const weighted = new Float64Array(levers.length);
  equations.forEach(({ indices, coefficients }, row) => {
    indices.forEach((index, at) => (weighted[index] = coefficients[at]! * weights[index]!));
    for (let other = 0; other <= row; other++) {
      const second = equations[other]!;
      curvature[row]![other] = second.indices.reduce(
        (sum, index, at) => sum + second.coefficients[at]! * weighted[index]!,
        0,
      );
    }
    // Levers at their ends have no slope, and equations may repeat each other. This keeps the step finite.
    curvature[row]![row] = curvature[row]![row]! * (1 + 1e-9) + 1e-4 * size;
    indices.forEach((index) => (weighted[index] = 0));
  });
  return solve(cholesky(curvature), misses);
}
