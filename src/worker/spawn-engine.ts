import { wrap, type Remote } from 'comlink';
import type { EngineApi } from './api';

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
  return { api: wrap<EngineApi>(worker), broken, terminate: () => worker.terminate() };
}

/** Does one job in a worker of its own. */
export async function inWorker<Result>(job: (api: Engine['api']) => Promise<Result>): Promise<Result> {
  const engine = spawnEngine();
  try {
    return await Promise.race([job(engine.api), engine.broken]);
  } finally {
    engine.terminate();
  }
}
