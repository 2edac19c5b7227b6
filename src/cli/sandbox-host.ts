import { Worker } from 'node:worker_threads';
import type { Reply, SpawnSandbox } from '../evaluators/sandbox/protocol';
import { messageOf } from '../problem/wording';

export const spawnSandbox: SpawnSandbox = (listener) => {
  const worker = startWorker();
  worker.on('message', (reply: Reply) => listener.onReply(reply));
  worker.on('error', (error) => listener.onCrash(messageOf(error)));
  worker.on('exit', () => listener.onCrash('its thread ended'));
  // An idle thread must not keep Node alive. During a job, the watchdog's timer does.
  worker.unref();
  return {
    send: (request) => worker.postMessage(request),
    terminate: async () => {
      await worker.terminate();
    },
  };
};

function startWorker(): Worker {
  // The environment holds the providers' keys, and Node's flags are meant for the main program.
  const options = { env: {}, execArgv: [] };
  const fromSource = new URL(import.meta.url).pathname.endsWith('.ts');
  const entry = new URL(fromSource ? 'sandbox-thread.ts' : 'sandbox-thread.js', import.meta.url);
  if (!fromSource) return new Worker(entry, options);
  // Node 20 does not read TypeScript, and a thread does not inherit its parent's loader.
  const code = `
    const entry = ${JSON.stringify(entry.href)};
    require('node:module').register('tsx/esm', entry, { data: {} });
    import(entry);`;
  return new Worker(code, { ...options, eval: true });
}
