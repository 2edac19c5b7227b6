import { Worker } from 'node:worker_threads';
import { messageOf } from '../../../base/wording';
import { codeToStart, type Entry } from '../../node/entry';
import type { SandboxMessage, SpawnSandbox } from '../protocol';

export const spawnSandbox = spawning('sandbox-thread');
export const spawnPython = spawning('python-thread');

function spawning(entry: Entry): SpawnSandbox {
  return (listener) => {
    // The environment holds the providers' keys, Node's flags are meant for the main program, and standard
    // output for its result.
    const worker = new Worker(codeToStart(entry), { env: {}, execArgv: [], eval: true, stdout: true });
    worker.on('message', (reply: SandboxMessage) => listener.onReply(reply));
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
}
