/** Settles as the promise does, unless the signal aborts first. It then rejects with the signal's reason. */
export function unlessAborted<Result>(promise: Promise<Result>, signal: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason as Error);
    signal.addEventListener('abort', abort);
    void promise.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
    // This waits one turn, so that a result that is there already is not lost.
    if (signal.aborted) queueMicrotask(abort);
  });
}
