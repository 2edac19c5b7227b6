import { z } from 'zod';
import { counted, listOf } from '../../base/wording';
import {
  changedParts,
  describeParts,
  fingerprintSchema,
  type Fingerprint,
} from '../../run/setup/fingerprint';

/** What a worker says of itself every few seconds. */
export const workerSchema = z.object({
  name: z.string(),
  problem: z.string(),
  fingerprint: z.string(),
  /** The fingerprint of its evaluator, which holds a command's files too. */
  setup: fingerprintSchema.nullish(),
  /** Evaluations that it takes at once. None while it is leaving. */
  slots: z.int().min(0),
  jobs: z.array(z.object({ id: z.string(), runningMs: z.number() })),
  /** Its valid results so far. */
  valid: z.int().min(0),
  /** Why it takes no jobs, if that is a fault of its machine. */
  trouble: z.string().nullable(),
});
export type WorkerStatus = z.infer<typeof workerSchema>;

/** What `paretoscope serve --queue` tells the page. */
export const queueStatusSchema = z.object({
  fingerprint: z.string(),
  connected: z.boolean(),
  workers: z.array(workerSchema),
});
export type QueueStatus = z.infer<typeof queueStatusSchema>;

/** The workers that have the same problem as the run. */
export function ownWorkers({ fingerprint, workers }: Omit<QueueStatus, 'connected'>): WorkerStatus[] {
  return workers.filter((worker) => worker.fingerprint === fingerprint);
}

/** The different set-ups among the run's workers. */
export function setupsIn(status: Omit<QueueStatus, 'connected'>): Fingerprint[] {
  const setups = ownWorkers(status).flatMap(({ setup }) => (setup ? [setup] : []));
  return [...new Map(setups.map((setup) => [JSON.stringify(setup), setup])).values()];
}

export function slotsIn(status: QueueStatus): number {
  return ownWorkers(status).reduce((sum, { slots }) => sum + slots, 0);
}

export function describeQueue(status: QueueStatus): string {
  if (!status.connected)
    return "The queue server can't be reached. The run goes on by itself when it is back.";
  const own = ownWorkers(status);
  const troubles = own.flatMap(({ name, trouble }) => (trouble ? `\n${name} ${trouble}` : []));
  const [one, other] = setupsIn(status);
  if (one && other)
    troubles.push(
      `\nThe workers differ, so their results may not be comparable. ${describeParts(changedParts(one, other))}`,
    );
  if (own.length > 0)
    return `${counted(own.length, 'worker')}, for ${counted(slotsIn(status), 'evaluation')} at once.${troubles.join('')}`;
  const others = [...new Set(status.workers.map(({ problem }) => problem))];
  const refusal =
    others.length > 0
      ? ` The workers of ${listOf(others, 3)} refuse its jobs: their problem file is different.`
      : '';
  return `No worker has this problem yet. Start one with "paretoscope worker --queue URL PROBLEM".${refusal}`;
}
