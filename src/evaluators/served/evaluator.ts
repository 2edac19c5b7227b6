import { z } from 'zod';
import { canonicalKey, isJson, isList, isRecord } from '../../base/json';
import type { SpecOf } from '../../problem/evaluators/kinds';
import { configSchema } from '../../problem/json-values';
import { outcomeSchema, type Outcome } from '../../run/candidate';
import { EvaluatorUnavailable, inspectNothing, type Closable, type Job, type Task } from '../evaluator';
import { queueStatusSchema, type QueueStatus } from '../queue/status';

export interface ServerAccess {
  readonly origin: string;
  readonly token: string;
}

/** What the page asks of `paretoscope serve`. No part of it says what is run. */
export const jobRequestSchema = z.object({
  id: z.string().regex(/^[\w-]{1,200}$/),
  config: configSchema,
  row: configSchema.optional(),
  output: z.string().optional(),
  seed: z.int(),
});

/** Tells a run that belongs to the served problem from one that would get another command's results. */
export function identityOf(spec: SpecOf<'command'>, { objectives }: Task): string {
  const { command, directory, prepare, files } = spec;
  const parts = [
    command,
    directory ?? null,
    prepare ?? null,
    files ?? null,
    objectives.map(({ name }) => name),
  ];
  return isJson(parts) ? canonicalKey(parts) : '';
}

const HOW = 'Run "paretoscope serve" with the problem\'s file, and open the address that it prints.';

/** One request to the server. Rejects with EvaluatorUnavailable, which says what to do. */
export async function askServer(
  { origin, token }: ServerAccess,
  action: string,
  body: object,
  signal?: AbortSignal,
): Promise<unknown> {
  if (!token) throw new EvaluatorUnavailable(`A page can't run a command by itself. ${HOW}`);
  try {
    const response = await fetch(`${origin}/api/${action}`, {
      method: 'POST',
      headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
      body: JSON.stringify(body),
      signal,
    });
    if (response.status === 401) {
      throw new EvaluatorUnavailable(
        '"paretoscope serve" was started anew. Open the address that it printed, then resume.',
      );
    }
    const answer: unknown = await response.json();
    if (response.ok) return answer;
    throw isRecord(answer) && typeof answer.error === 'string'
      ? new EvaluatorUnavailable(answer.error)
      : new Error();
  } catch (error) {
    signal?.throwIfAborted();
    if (error instanceof EvaluatorUnavailable) throw error;
    throw new EvaluatorUnavailable(`Nothing is serving the command at ${origin}. ${HOW}`);
  }
}

/** The workers behind the server, or null if it has no queue or is not there. */
export async function fetchQueueStatus(served: ServerAccess): Promise<QueueStatus | null> {
  return queueStatusSchema.safeParse(await askServer(served, 'crew', {}).catch(() => null)).data ?? null;
}

/** Waits for any number of jobs with one request at a time, since a browser has only a few connections to a server. */
function watching(served: ServerAccess): (id: string, signal: AbortSignal) => Promise<void> {
  const waiters = new Map<string, () => void>();
  let current = new AbortController();
  async function watch(): Promise<void> {
    current.abort();
    const { signal } = (current = new AbortController());
    while (waiters.size > 0) {
      const ids = [...waiters.keys()];
      // After a fault each job asks for itself, and gets the reason.
      const ended = await askServer(served, 'ended', { ids }, signal).catch(() => ids);
      if (signal.aborted) return;
      for (const id of isList(ended) ? ended : ids) waiters.get(String(id))?.();
    }
  }
  return (id, signal) =>
    new Promise((resolve) => {
      const wake = (): void => {
        waiters.delete(id);
        signal.removeEventListener('abort', wake);
        resolve();
      };
      waiters.set(id, wake);
      signal.addEventListener('abort', wake);
      if (signal.aborted) wake();
      else void watch();
    });
}

/** Has `paretoscope serve` measure. An evaluation goes on there while the page reloads. */
export function servedEvaluator(identity: string, served: ServerAccess): Closable {
  const cancellations: Promise<unknown>[] = [];
  const untilEnded = watching(served);

  async function evaluate({ id, config, row, output, seed }: Job, signal: AbortSignal): Promise<Outcome> {
    try {
      for (;;) {
        const answer = await askServer(
          served,
          'evaluate',
          { identity, id, config, row, output, seed },
          signal,
        );
        if (answer !== null) return outcomeSchema.parse(answer);
        await untilEnded(id, signal);
      }
    } finally {
      if (signal.aborted) cancellations.push(askServer(served, 'cancel', { id }).catch(() => undefined));
    }
  }

  return {
    async start(signal) {
      await askServer(served, 'start', { identity }, signal);
    },
    inspect: inspectNothing,
    evaluate,
    async close() {
      await Promise.all(cancellations);
    },
  };
}
