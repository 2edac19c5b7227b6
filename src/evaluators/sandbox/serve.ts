import { Guest } from './guest';
import { bootInterpreter, type Interpreter } from './interpreter';
import {
  brokenBy,
  DONE,
  outOfMemory,
  type SandboxAnswer,
  type SandboxMessage,
  type SandboxRequest,
} from './protocol';

/** The thread's end of the protocol: gives the function that takes its requests. */
export function serveSandbox(
  reply: (reply: SandboxMessage) => void,
  wasmLocation?: string,
): (request: SandboxRequest) => void {
  let machine: Interpreter | undefined;
  let guest: Guest | undefined;

  async function perform(request: SandboxRequest): Promise<SandboxAnswer> {
    if (request.type === 'boot') {
      machine = await bootInterpreter(request.megabytes, wasmLocation);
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
  function blameMemory(answer: SandboxAnswer): SandboxAnswer {
    const refused =
      answer.type === 'threw' && /^InternalError: (out of memory|string too long)/.test(answer.message);
    if (!machine || !(refused || machine.isExhausted())) return answer;
    return outOfMemory(machine.megabytes);
  }

  return (request) => {
    void perform(request).catch(brokenBy).then(blameMemory).then(reply);
  };
}

/** WebAssembly is compiled as it is first run, which must not count against the first job's time. */
function warmUp(machine: Interpreter): void {
  const guest = new Guest(machine, 0, () => undefined);
  guest.load('const evaluate = (config) => ({ ...config });');
  guest.call('evaluate', '[{"x":1}]', Infinity);
  guest.dispose();
}
