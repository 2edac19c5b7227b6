import { isRecord } from '../base/json';
import { messageOf, quote } from '../base/wording';
import type { Outcome } from '../run/candidate';
import type { Report } from '../run/steps/state';
import type { Job, Reporting, Task } from './evaluator';
import { failed, numbersIn } from './result';

/** A report keeps so many numbers besides the objectives and the required ones, since each goes into the log. */
const MOST_OTHER_NUMBERS = 10;

/**
 * Reads what an evaluation gave after a step, or throws a `RangeError` or a `TypeError` that says what is wrong.
 * Values that are not finite numbers are left out, since a training may recover from them.
 */
export function readReport(
  { steps = Infinity, objectives, requirements = [] }: Task,
  step: unknown,
  given: unknown,
): Report {
  if (typeof step !== 'number' || !Number.isInteger(step) || step < 1 || step > steps)
    throw new RangeError(
      `a step must be a whole number from 1 to ${steps}, but it is ${quote(step)}${hintAt(step)}`,
    );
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

/** Names the usual slip behind a step that is refused. */
function hintAt(step: unknown): string {
  if (step === 0) return '. Steps are counted from 1, so report the epoch plus 1';
  const isValues =
    typeof step === 'number' ? !Number.isInteger(step) : typeof step === 'object' && step !== null;
  return isValues ? '. A report has the step first, and then the values' : '';
}

/** What an evaluator gives for a job that it ended because it was stopped. The engine logs the stop in its place. */
export const ENDED_EARLY = failed('evaluate', 'it was stopped early');

/**
 * Runs work that reports without waiting for the decision, as a process or a thread does. The work's signal also
 * aborts when the job is stopped, and when a report is refused, which fails the candidate.
 */
export async function whileReporting(
  { reporting }: Job,
  signal: AbortSignal,
  work: (signal: AbortSignal, report: (step: unknown, values: unknown) => void) => Promise<Outcome>,
): Promise<Outcome> {
  if (!reporting) return work(signal, () => undefined);
  const refused = new AbortController();
  const report = (step: unknown, values: unknown): void => {
    try {
      if (!refused.signal.aborted) void reporting.report(step, values);
    } catch (error) {
      refused.abort(error);
    }
  };
  const outcome = await work(AbortSignal.any([signal, reporting.stopped, refused.signal]), report).catch(
    (error: unknown) => {
      if (signal.aborted || !(reporting.stopped.aborted || refused.signal.aborted)) throw error;
      return ENDED_EARLY;
    },
  );
  return refused.signal.aborted ? failed('evaluate', messageOf(refused.signal.reason)) : outcome;
}

/** The far end of a job that came from a run elsewhere. It checks each report, and leaves the decision to the run. */
export function relayedTo(send: (report: Report) => void, task: Task, stopped: AbortSignal): Reporting {
  return {
    stopped,
    report(step, values) {
      send(readReport(task, step, values));
      return Promise.resolve();
    },
  };
}
