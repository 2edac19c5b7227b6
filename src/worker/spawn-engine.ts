import { wrap, type Remote } from 'comlink';
import { unlessAborted } from '../base/abort';
import type { EngineApi } from './api';
import { providePythonFrames } from './python/frame';
import { serveToken } from './serve-token';

export interface Engine {
  readonly api: Remote<EngineApi>;
  /** Rejects if the worker's script does not load, since Comlink would then wait for ever. */
  readonly broken: Promise<never>;
  terminate(): void;
}

/** The page's end of a new worker. */
export function spawnEngine(): Engine {
  const worker = new Worker(new URL('./engine.worker.ts', import.meta.url), {
    type: 'module',
    name: 'engine',
  });
  const broken = new Promise<never>((_, reject) => {
    worker.addEventListener('error', (event) =>
      reject(
        new Error(event.message || 'The engine could not be loaded. Check that the server is still running.'),
      ),
    );
  });
  broken.catch(() => undefined);
  const removeFrames = providePythonFrames(worker);
  const api = wrap<EngineApi>(worker);
  void api.setServeToken(serveToken());
  return {
    api,
    broken,
    terminate() {
      worker.terminate();
      removeFrames();
    },
  };
}

/** Does one job in a worker of its own. An abort ends the worker, and rejects with the signal's reason. */
export async function inWorker<Result>(
  job: (api: Engine['api']) => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  signal?.throwIfAborted();
  const engine = spawnEngine();
  try {
    const result = Promise.race([job(engine.api), engine.broken]);
    return await (signal ? unlessAborted(result, signal) : result);
  } finally {
    engine.terminate();
  }
}
