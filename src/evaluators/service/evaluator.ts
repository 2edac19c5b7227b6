import { isRecord } from '../../base/json';
import { LIMITS } from '../../base/limits';
import { parsePythonJson } from '../../base/parse-json';
import { shorten } from '../../base/wording';
import { DEFAULT_RETRY_POLICY } from '../../models/call';
import { classify } from '../../models/errors/classify';
import { CallFault } from '../../models/errors/fault';
import { createRetrier } from '../../models/retry';
import { causeOf, readUpTo } from '../../models/transport/http';
import { patientFetch } from '../../models/transport/patient-fetch';
import { timeoutOf, type SpecOf } from '../../problem/evaluators/kinds';
import type { Outcome } from '../../run/candidate';
import { hashOf } from '../../run/setup/fingerprint';
import { EvaluatorUnavailable, jobKey, type Evaluator, type Job, type Task } from '../evaluator';
import type { Network } from '../host';
import { whileReporting } from '../report';
import { failed, readResult, RESULT_TOO_LARGE, textOf } from '../result';

/** Posts each config to the user's own service. */
export function serviceEvaluator(
  spec: SpecOf<'url'>,
  { objectives, requirements }: Task,
  network: Network,
): Evaluator {
  const retrier = createRetrier(network.clock);
  const seconds = timeoutOf(spec);

  async function post(job: Job, signal: AbortSignal): Promise<Outcome> {
    const response = await patientFetch(spec.url, {
      method: 'POST',
      headers: { 'content-type': 'application/json', 'idempotency-key': jobKey(job) },
      body: JSON.stringify({ config: job.config, row: job.row, examples: job.examples }),
      signal,
      redirect: 'manual',
      credentials: 'omit',
    }).catch(lostConnection);
    const text = await readUpTo(response, LIMITS.replyBytes);
    if (!response.ok && response.status !== 422) throw faultIn(response, text, network.clock.now());
    if (text.length > LIMITS.replyBytes) return failed('evaluate', RESULT_TOO_LARGE);
    const body = parsePythonJson(text);
    if (response.status === 422) {
      const fields = isRecord(body) ? body : {};
      const error = textOf(fields.error) || text.trim() || 'the service answered 422, without a message';
      return readResult({ feedback: fields.feedback, trace: fields.trace, error }, objectives);
    }
    if (body === undefined)
      throw new CallFault('badRequest', `its answer is not JSON: ${text.trim() || 'it is empty'}`);
    return readResult(body, objectives, requirements);
  }

  /** A config that takes too long is a result, and is not sent again. */
  async function postInTime(job: Job, signal: AbortSignal): Promise<Outcome> {
    const late = new AbortController();
    const cancel = network.clock.after(seconds * 1000, () => late.abort());
    const endWatch = network.clock.watchForSleep();
    try {
      return await post(job, AbortSignal.any([signal, late.signal]));
    } catch (error) {
      if (!late.signal.aborted || endWatch() || network.clock.isOffline()) throw error;
      return failed('timeout', `the service did not answer within ${seconds} s`);
    } finally {
      cancel();
      endWatch();
    }
  }

  async function withRetries<Result>(
    attempt: (signal: AbortSignal) => Promise<Result>,
    signal: AbortSignal,
    retrying: Job['retrying'] = { policy: DEFAULT_RETRY_POLICY },
  ): Promise<Result> {
    try {
      return await retrier.run(attempt, {
        ...retrying,
        policy: { ...retrying.policy, timeoutMs: 0 },
        signal,
      });
    } catch (error) {
      throw error instanceof CallFault ? new EvaluatorUnavailable(describe(error, spec.url, network)) : error;
    }
  }

  return {
    start: (signal) =>
      withRetries(async (until) => network.checkConnection?.(until).catch(lostConnection), signal),
    evaluate: (job, given) =>
      whileReporting(job, given, (signal) =>
        withRetries((until) => postInTime(job, until), signal, job.retrying),
      ),
    fingerprint: () => Promise.resolve({ "the service's address": hashOf(spec.url) }),
    retryNow: () => retrier.retryNow(),
  };
}

function lostConnection(error: unknown): never {
  throw new CallFault('connectionLost', causeOf(error));
}

/** Only the status decides the kind of fault, since the words of a user's service may mean anything. */
function faultIn(response: Response, text: string, now: number): CallFault {
  const { status } = response;
  if (status < 400) return new CallFault('badRequest', 'it redirects, and redirects are not followed');
  const { message, waitMs } = classify(response, text.slice(0, 65_536), now);
  // With an idempotency key, 409 says that the first request is still being worked on.
  const busy = status === 429 || status === 409;
  const temporary = status === 408 || status === 425 || (status >= 500 && status !== 501);
  return new CallFault(busy ? 'rateLimit' : temporary ? 'serverError' : 'badRequest', message, {
    status,
    waitMs,
  });
}

function describe({ reason, message, status }: CallFault, url: string, { advice }: Network): string {
  const cause = shorten(message, 300).replace(/\.$/, '');
  if (reason === 'connectionLost' || reason === 'streamInterrupted') {
    return `The service at ${url} can't be reached: ${cause}. Check that it is running. ${advice ?? ''}`.trim();
  }
  const hint =
    status === 500 || status === 400
      ? ' To fail one candidate and go on, answer 422 with {"error": "…"}.'
      : '';
  return `The service at ${url} gave no result: ${cause}.${hint}`;
}
