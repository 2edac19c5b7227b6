/**
 * Runs tasks in order, up to `limit` at once. After a rejection none is begun, but those in flight are
 * awaited before it is passed on: they have been paid for, and their results must reach the log.
 */
export async function inParallel(tasks: readonly (() => Promise<void>)[], limit: number): Promise<void> {
  const errors: unknown[] = [];
  const remaining = tasks.values();
  const lane = async (): Promise<void> => {
    for (const task of remaining) {
      if (errors.length > 0) return;
      await task().catch((error: unknown) => errors.push(error));
    }
  };
  await Promise.all(Array.from({ length: Math.min(limit, tasks.length) }, lane));
  if (errors.length > 0) throw errors[0];
}

/** Gives a function that runs the tasks handed to it one at a time, in order. */
export function oneAtATime(): <Result>(task: () => Promise<Result>) => Promise<Result> {
  let last: Promise<unknown> = Promise.resolve();
  return (task) => {
    const result = last.then(task);
    last = result.catch(() => undefined);
    return result;
  };
}
