import { isRecord } from '../base/json';
import { quote } from '../base/wording';
import type { Problem } from '../problem/schema';
import type { Report } from '../run/steps/state';
import { numbersIn } from './result';

/** A report keeps so many numbers besides the objectives and the required ones, since each goes into the log. */
const MOST_OTHER_NUMBERS = 10;

/**
 * Reads what an evaluation gave after a step, or throws a `RangeError` or a `TypeError` that says what is wrong.
 * Values that are not finite numbers are left out, since a training may recover from them.
 */
export function readReport(
  { steps = Infinity, objectives, requirements = [] }: Pick<Problem, 'steps' | 'objectives' | 'requirements'>,
  step: unknown,
  given: unknown,
): Report {
  if (typeof step !== 'number' || !Number.isInteger(step) || step < 1 || step > steps)
    throw new RangeError(`a step must be a whole number from 1 to ${steps}, but it is ${quote(step)}`);
  const [first, second] = objectives;
  const fields = typeof given === 'number' && first && !second ? { [first.name]: given } : given;
  if (!isRecord(fields)) {
    const example = objectives.map(({ name }) => `${name}: 0.5`).join(', ');
    throw new TypeError(`the report of step ${step} must be an object such as {${example}}`);
  }
  const deciding = new Set([...objectives, ...requirements].map(({ name }) => name));
  const numbers = [...numbersIn(fields.metrics), ...numbersIn(fields)];
  const others = numbers.filter(([name]) => !deciding.has(name)).slice(0, MOST_OTHER_NUMBERS);
  return { step, values: Object.fromEntries([...numbers.filter(([name]) => deciding.has(name)), ...others]) };
}
