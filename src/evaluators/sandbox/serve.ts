import { messageOf } from '../../problem/wording';
import { Guest } from './guest';
import { bootMachine, type Machine } from './machine';
import { STACK_OVERFLOW, type Answer, type Reply, type Request } from './protocol';

const DONE: Answer = { type: 'returned', json: '' };

/** The thread's end of the protocol: gives the function that takes its requests. */
export function serveSandbox(
  reply: (reply: Reply) => void,
  wasmLocation?: string,
): (request: Request) => void {
  let machine: Machine | undefined;
  let guest: Guest | undefined;

  async function perform(request: Request): Promise<Answer> {
    if (request.type === 'boot') {
      machine = await bootMachine(request.megabytes, wasmLocation);
      warmUp(machine);
      return DONE;
    }
    if (machine && request.type === 'load') {
      guest = new Guest(machine, request.seed, (text) => reply({ type: 'printed', text }));
      return guest.load(request.script);
    }
    if (guest && request.type === 'call') return guest.call(request.name, request.json, request.steps);
    if (request.type !== 'unload') throw new Error(`it is not ready to ${request.type}`);
    guest?.dispose();
    guest = undefined;
    return DONE;
  }

  /** With no memory left, QuickJS may throw anything, even null, so the memory has the last word. */
  function blameMemory(answer: Answer): Answer {
    const refused =
      answer.type === 'threw' && /^InternalError: (out of memory|string too long)/.test(answer.message);
    if (!machine || !(refused || machine.isExhausted())) return answer;
    return {
      type: 'broken',
      message: `needs more than the sandbox's ${machine.megabytes} MB of memory (evaluator.memory)`,
    };
  }

  return (request) => {
    void perform(request).catch(broken).then(blameMemory).then(reply);
  };
}

/** WebAssembly is compiled as it is first run, which must not count against the first job's time. */
function warmUp(machine: Machine): void {
  const guest = new Guest(machine, 0, () => undefined);
  guest.load('const evaluate = (config) => ({ ...config });');
  guest.call('evaluate', '[{"x":1}]', Infinity);
  guest.dispose();
}

/** An exception of the host has unwound QuickJS half-way through its work. */
function broken(error: unknown): Answer {
  const message = messageOf(error);
  const overflow = /call stack|too much recursion/i.test(message);
  return { type: 'broken', message: overflow ? STACK_OVERFLOW : `the sandbox failed: ${message}` };
}
