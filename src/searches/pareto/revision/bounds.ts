import { own } from '../../../base/json';
import { counted } from '../../../base/wording';
import { randomFrom } from '../../../numeric/random';
import { frontAmong } from '../../../pareto/dominance';
import { linearLimit } from '../../../problem/linear/limit';
import { polytopeOf } from '../../../problem/linear/polytope';
import type { NumberRange } from '../../../problem/parameters/contract';
import { domainOf } from '../../../problem/parameters/table';
import type { Problem } from '../../../problem/schema';
import { isEligible, type ValidCandidate } from '../../../run/candidate';
import type { RunState } from '../../../run/state/state';
import { guidanceOf } from '../state/state';

/** A bound of a range at which the best results gather, so that better ones may lie beyond it. */
export interface PressedBound {
  readonly parameter: string;
  readonly bound: 'low' | 'high';
  readonly value: number;
  /** A bound to try in its place. */
  readonly suggested: number;
  readonly text: string;
}

const FEWEST_RESULTS = 10;
/** A smaller front is joined by the runners-up, since one result may lie at a bound by chance. */
const FEWEST_LEADERS = 3;
/** Within this share of its scale, a value counts as being at the bound. */
const NEAR = 0.03;
/** The best value of a range with fewer steps is usually at one of its ends. */
const FEWEST_STEPS = 4;

/** The bounds at which more than half of the front lies. */
export function pressedBounds(state: RunState): PressedBound[] {
  const results = state.candidates.filter(isEligible);
  if (results.length < FEWEST_RESULTS) return [];
  const { front } = state;
  const leaders = [...front];
  while (leaders.length < FEWEST_LEADERS)
    leaders.push(...frontAmong(results.filter((one) => !leaders.includes(one))));

  return Object.entries(state.problem.parameters).flatMap(([name, parameter]) => {
    const { range, encoding } = domainOf(parameter);
    const [scale] = encoding?.scales ?? [];
    if (!range || !scale || scale.count < FEWEST_STEPS || own(guidanceOf(state).narrowings, name)) return [];
    return (['low', 'high'] as const).flatMap((bound) => {
      const end = scale.positionOf(range.closest(range[bound]));
      const countAt = (some: readonly ValidCandidate[]): number =>
        some.filter(({ config }) => Math.abs(scale.positionOf(own(config, name) ?? NaN) - end) <= NEAR)
          .length;
      const suggested = widerBound(range, bound, linearLimit(state.problem, name, bound));
      const gathers = [front, leaders].every((some) => 2 * countAt(some) > some.length);
      if (!gathers || suggested === null || countAt(results) === results.length) return [];
      const who =
        front.length === 1
          ? 'The best result has'
          : `${countAt(front)} of the front's ${counted(front.length, 'member')} have`;
      const text = `${who} ${name} at or near its ${bound} bound of ${range[bound]}, so better results may lie ${bound === 'low' ? 'below' : 'above'} it.`;
      const pressed = { parameter: name, bound, value: range[bound], suggested, text };
      return isReachable(state, pressed) ? pressed : [];
    });
  });
}

/** Whether the linear constraints allow any value past the bound. Those of a mixture allow no share above 1. */
function isReachable({ problem, front }: RunState, pressed: PressedBound): boolean {
  const { parameter: name, value, suggested } = pressed;
  const polytope = polytopeOf(widened(problem, pressed).parameters, problem.constraints);
  if (!polytope.names.has(name)) return true;
  const nearest = polytope.nearest({ ...front[0]?.config, [name]: suggested }, randomFrom('bounds'));
  const past = (Number(own(nearest, name)) - value) / (suggested - value);
  return past > NEAR;
}

/** The problem with the suggested bound. */
export function widened(problem: Problem, { parameter: name, bound, suggested }: PressedBound): Problem {
  const parameter = own(problem.parameters, name);
  return parameter
    ? { ...problem, parameters: { ...problem.parameters, [name]: { ...parameter, [bound]: suggested } } }
    : problem;
}

/**
 * A bound that doubles the range and keeps its steps. On a log scale it is at most ten times further out. A bound
 * never passes `limit`, and never reaches zero, which is usually a true limit, so there may be none.
 */
function widerBound(
  { low, high, step, log }: NumberRange,
  bound: 'low' | 'high',
  limit: number,
): number | null {
  const [from, outward] = bound === 'low' ? [low, -1] : [high, 1];
  const factor = Math.min(10, high / low);
  const reach = !log ? high - low : bound === 'low' ? low - low / factor : high * factor - high;
  const towardsZero = from * outward <= 0;
  const unlimited = towardsZero && reach >= Math.abs(from) ? Math.abs(from) / 2 : reach;
  const wanted = Math.min(unlimited, outward * (limit - from));
  const distance = step === undefined ? wanted : step * Math.floor(wanted / step + 1e-9);
  const moved = Number((from + outward * distance).toPrecision(12));
  return distance > 0 && Number.isFinite(moved) ? moved : null;
}
