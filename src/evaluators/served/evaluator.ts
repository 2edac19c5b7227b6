import { z } from 'zod';
import { unlessAborted } from '../../base/abort';
import { canonicalKey, isList, isRecord, type Json } from '../../base/json';
import { factsOf } from '../../problem/evaluators/kinds';
import type { Problem } from '../../problem/schema';
import { failureSchema, outcomeSchema, type Outcome } from '../../run/candidate';
import { fingerprintSchema } from '../../run/setup/fingerprint';
import { reportSchema } from '../../run/steps/state';
import { asEvaluated, EvaluatorUnavailable, type Evaluator, type Job } from '../evaluator';
import { requestFor } from '../job-request';
import { fingerprintOf } from '../queue/fingerprint';
import { queueStatusSchema, slotsIn, type QueueStatus } from '../queue/status';
import { whileReporting } from '../report';

/** How often the page asks for the status of the server's queue. */
export const QUEUE_POLL_MS = 1000;
const HOW_TO_SERVE = 'Run "paretoscope serve" with the problem\'s file, and open the address that it prints.';

const inspectionSchema = z
  .object({ failure: failureSchema, key: z.string(), artifact: z.string() })
  .partial();

const progressSchema = z.object({ reports: z.array(reportSchema), outcome: outcomeSchema.nullable() });

export interface ServerAccess {
  readonly origin: string;
  readonly token: string;
  /** What to say if the server has ended, where that server is not `paretoscope serve`. */
  readonly whenGone?: string;
}

/** The page and the server compare this text, so that a run never gets the results of another problem's command. */
export function identityOf(problem: Problem): string {
  const { evaluator, objectives, steps } = asEvaluated(problem);
  const parts = factsOf(evaluator).identityOf?.(evaluator) ?? [evaluator];
  return canonicalKey(
    JSON.parse(
      JSON.stringify([...parts, objectives.map(({ name }) => name), ...(steps ? [steps] : [])]),
    ) as Json,
  );
}

/** One request to the server. Rejects with EvaluatorUnavailable, which says what to do. */
export async function askServer(
  { origin, token, whenGone }: ServerAccess,
  route: string,
  body: object,
  signal?: AbortSignal,
): Promise<unknown> {
  if (!token) throw new EvaluatorUnavailable(`A page can't run a command by itself. ${HOW_TO_SERVE}`);
  try {
    const response = await fetch(`${origin}/api/${route}`, {
      method: 'POST',
      headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
      body: JSON.stringify(body),
      signal,
    });
    if (response.status === 401) {
      throw new EvaluatorUnavailable(
        whenGone ?? '"paretoscope serve" was started anew. Open the address that it printed, then resume.',
      );
    }
    const answer: unknown = await response.json();
    if (response.ok) return answer;
    if (isRecord(answer) && typeof answer.error === 'string') throw new EvaluatorUnavailable(answer.error);
  } catch (error) {
    signal?.throwIfAborted();
    if (error instanceof EvaluatorUnavailable) throw error;
  }
  throw new EvaluatorUnavailable(whenGone ?? `Nothing is serving the command at ${origin}. ${HOW_TO_SERVE}`);
}

/** The workers behind the server, or null if it has no queue or is not there. */
export async function fetchQueueStatus(server: ServerAccess): Promise<QueueStatus | null> {
  return queueStatusSchema.safeParse(await askServer(server, 'queue', {}).catch(() => null)).data ?? null;
}

/** The run has checked the config, so a server that refuses it has a narrower problem. That says nothing against the config. */
function unlessRefused(outcome: Outcome): Outcome {
  if (outcome.status !== 'failed' || outcome.failure.phase !== 'validate') return outcome;
  throw new EvaluatorUnavailable(
    `The served problem does not allow a config of this run: ${outcome.failure.message}. Revise the run's problem to the served one, or serve a file that allows it.`,
  );
}

/** Has `paretoscope serve` measure. An evaluation goes on there while the page reloads. */
export function servedEvaluator(identity: string, server: ServerAccess, inspects = false): Evaluator {
  const cancellations: Promise<unknown>[] = [];
  const waiters = new Map<string, () => void>();
  /** How many reports each job in steps has passed on. */
  const reportCounts = new Map<string, number>();
  let polling = new AbortController();

  /** Waits for all jobs with one request at a time, since a browser has only a few connections to a server. */
  async function pollForEnded(): Promise<void> {
    polling.abort();
    const { signal } = (polling = new AbortController());
    while (waiters.size > 0) {
      const ids = [...waiters.keys()];
      // After a fault every job is woken, so that it asks by itself and gets the reason.
      const ended = await askServer(
        server,
        'ended',
        { ids, known: Object.fromEntries(reportCounts) },
        signal,
      ).catch(() => ids);
      if (signal.aborted) return;
      for (const id of isList(ended) ? ended.map(String) : ids) {
        waiters.get(id)?.();
        waiters.delete(id);
      }
    }
  }

  async function evaluate(
    job: Job,
    signal: AbortSignal,
    report: (step: unknown, values: unknown) => void,
  ): Promise<Outcome> {
    try {
      for (let known = 0; ;) {
        const answer = await askServer(server, 'evaluate', { identity, known, ...requestFor(job) }, signal);
        // A server whose problem has steps answers with the reports too.
        const { reports, outcome } = progressSchema.parse(
          isRecord(answer) && 'reports' in answer ? answer : { reports: [], outcome: answer },
        );
        for (const { step, values } of reports) report(step, values);
        reportCounts.set(job.id, (known += reports.length));
        if (outcome) return unlessRefused(outcome);
        const ended = new Promise<void>((resolve) => waiters.set(job.id, resolve));
        void pollForEnded();
        await unlessAborted(ended, signal);
      }
    } finally {
      waiters.delete(job.id);
      reportCounts.delete(job.id);
      const request = { id: job.id, early: job.reporting?.stopped.aborted };
      if (signal.aborted) cancellations.push(askServer(server, 'cancel', request).catch(() => undefined));
      // The next evaluation must not begin while the stopped one still holds its slot.
      if (request.early) await cancellations.pop();
    }
  }

  return {
    start: (signal) => askServer(server, 'start', { identity }, signal),
    fingerprint: async (signal) =>
      fingerprintSchema.nullable().parse(await askServer(server, 'fingerprint', { identity }, signal)),
    ...(inspects && {
      inspect: async (config, signal) =>
        inspectionSchema.parse(await askServer(server, 'inspect', { identity, config }, signal)),
    }),
    evaluate: (job, given) => whileReporting(job, given, (signal, report) => evaluate(job, signal, report)),
    close: () => Promise.all(cancellations),
  };
}

/** Has the server's workers measure. Null unless the server has a queue for this very problem. */
export async function servedQueue(problem: Problem, server: ServerAccess): Promise<Evaluator | null> {
  let status = await fetchQueueStatus(server);
  if (status?.fingerprint !== fingerprintOf(problem)) return null;
  const served = servedEvaluator(status.fingerprint, server);
  const timer = setInterval(
    () => void fetchQueueStatus(server).then((latest) => (status = latest)),
    QUEUE_POLL_MS,
  );
  return {
    ...served,
    capacity: () => (status ? slotsIn(status) : 0),
    async close() {
      clearInterval(timer);
      await served.close?.();
    },
  };
}
