import type { SandboxMessage, SpawnSandbox } from '../evaluators/sandbox/protocol';

export const spawnJavaScript: SpawnSandbox = (listener) => {
  const worker = new Worker(new URL('./sandbox.worker.ts', import.meta.url), { type: 'module' });
  worker.addEventListener('message', (event: MessageEvent<SandboxMessage>) => listener.onReply(event.data));
  worker.addEventListener('error', (event) => {
    // Unhandled, the error would go on to the worker that runs the engine.
    event.preventDefault();
    listener.onCrash(event.message || 'its script did not load');
  });
  return {
    send: (request) => worker.postMessage(request),
    terminate: () => worker.terminate(),
  };
};
