import pLimit from 'p-limit';
import type { Job, Reporting } from '../../evaluators/evaluator';
import { readReport } from '../../evaluators/report';
import type { Outcome, StoppedOutcome } from '../../run/candidate';
import type { Context } from '../context';
import { stopFor } from './stopping';

/** A step may be reported again, as when a queue hands the job to another worker, but not without end. */
const MOST_REPORTS_A_STEP = 20;

/**
 * Makes one measurement, logs its reports, and stops it when the rule or a person says so. Reports are judged in
 * their order, also if the result has overtaken them, so that a stop never depends on how quick the evaluator is.
 */
export async function evaluateInSteps(
  { state, evaluator, signal, record, onStopRequest }: Context,
  job: Job,
  place: { readonly candidate: number; readonly measurement: number },
): Promise<Outcome | StoppedOutcome> {
  const { candidate, measurement } = place;
  const stopping = new AbortController();
  const inTurn = pLimit(1);
  let stop: StoppedOutcome | null = null;
  let ended = false;
  let reports = 0;
  const mostReports = MOST_REPORTS_A_STEP * (state.problem.steps ?? 1);
  /** The log refused a report. That pauses the run, and is not the evaluation's fault. */
  let refusal: { readonly error: unknown } | undefined;

  const judge = (): void => {
    stop ??= stopFor(state, candidate);
    if (stop) stopping.abort(new Error(`The evaluation was stopped after step ${stop.step}.`));
  };
  const reporting: Reporting = {
    stopped: stopping.signal,
    report(step, values) {
      if (ended || stopping.signal.aborted || signal.aborted) return Promise.resolve();
      const report = readReport(state.problem, step, values);
      if (++reports > mostReports) throw new RangeError(`it reported more than ${mostReports} times`);
      return inTurn(async () => {
        if (stopping.signal.aborted) return;
        await record({ type: 'step-reported', candidate, measurement, ...report });
        judge();
      }).catch((error: unknown) => {
        refusal = { error };
        stopping.abort(error);
      });
    },
  };

  const endListening = onStopRequest?.((event) => event.candidate === candidate && inTurn(judge));
  if (state.stopRequests.has(candidate)) judge();
  const [result] = await Promise.allSettled(
    stopping.signal.aborted ? [] : [evaluator.evaluate({ ...job, reporting }, signal)],
  );
  ended = true;
  endListening?.();
  const stopped = await inTurn(() => stop);
  if (stopped) return { ...stopped, ...(result?.status === 'fulfilled' && tracesOf(result.value)) };
  if (refusal) throw refusal.error;
  if (result?.status !== 'fulfilled') throw result?.reason;
  return result.value;
}

/** What is kept of a stopped evaluation's outcome: what it printed, and where it ran. */
function tracesOf({ output, folder, worker }: Outcome): Pick<Outcome, 'output' | 'folder' | 'worker'> {
  return { output, folder, worker };
}
