import { Worker } from 'node:worker_threads';
import { messageOf } from '../../../base/wording';
import { codeToStart, type Entry } from '../../node/entry';
import type { SandboxMessage, SpawnSandbox } from '../protocol';

export const spawnJavaScript = spawning('javascript-thread');
export const spawnPython = spawning('python-thread');

function spawning(entry: Entry): SpawnSandbox {
  return (listener) => {
    // A thread inherits nothing: the environment holds the providers' keys, and Node's flags and standard output
    // belong to the main program.
    const worker = new Worker(codeToStart(entry), { env: {}, execArgv: [], eval: true, stdout: true });
    worker.on('message', (reply: SandboxMessage) => listener.onReply(reply));
    worker.on('error', (error) => listener.onCrash(messageOf(error)));
    worker.on('exit', () => listener.onCrash('its thread ended'));
    // An idle thread must not keep Node alive. During a job, the timer for its time limit does.
    worker.unref();
    return {
      send: (request) => worker.postMessage(request),
      terminate: () => worker.terminate(),
    };
  };
}
