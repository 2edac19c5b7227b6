import pLimit from 'p-limit';

/**
 * Runs tasks in order, up to `limit` at once. After a task fails, no further task begins. Those in flight
 * are awaited before the error is passed on, since they have been paid for and their results must be logged.
 */
export async function inParallel(tasks: readonly (() => Promise<void>)[], limit: number): Promise<void> {
  const errors: unknown[] = [];
  await pLimit(limit).map(tasks, async (task) => {
    if (errors.length === 0) await task().catch((error: unknown) => errors.push(error));
  });
  if (errors.length > 0) throw errors[0];
}

export type AbortableLimit = <Result>(signal: AbortSignal, task: () => Promise<Result>) => Promise<Result>;

/** Runs up to `count` tasks at once. An abort ends a task's wait for its turn, but not a task that has begun. */
export function abortableLimit(count: number): AbortableLimit {
  const limit = pLimit(count);
  return (signal, task) =>
    new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const abort = (): void => reject(signal.reason as Error);
      signal.addEventListener('abort', abort);
      limit(() => {
        signal.removeEventListener('abort', abort);
        signal.throwIfAborted();
        return task();
      }).then(resolve, reject);
    });
}
