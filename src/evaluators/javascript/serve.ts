import { ScriptRuntime } from './runtime';
import { bootInterpreter, type Interpreter } from './interpreter';
import {
  brokenBy,
  DONE,
  outOfMemory,
  type SandboxAnswer,
  type SandboxMessage,
  type SandboxRequest,
} from '../sandbox/protocol';

/** The thread's end of the protocol: gives the function that takes its requests. */
export function serveJavaScript(
  reply: (reply: SandboxMessage) => void,
  wasmLocation?: string,
): (request: SandboxRequest) => void {
  let interpreter: Interpreter | undefined;
  let runtime: ScriptRuntime | undefined;

  async function perform(request: SandboxRequest): Promise<SandboxAnswer> {
    if (request.type === 'boot') {
      interpreter = await bootInterpreter(request.megabytes, wasmLocation);
      warmUp(interpreter);
      return DONE;
    }
    if (interpreter && request.type === 'load') {
      runtime = new ScriptRuntime(interpreter, request.seed, reply);
      return runtime.load(request.script, request.modules);
    }
    if (runtime && request.type === 'call')
      return runtime.call(request.name, request.json, request.steps, request.withJob);
    if (request.type !== 'unload') throw new Error(`it is not ready to ${request.type}`);
    runtime?.dispose();
    runtime = undefined;
    return DONE;
  }

  /** With no memory left, QuickJS may throw anything, even null, so a full memory overrides any answer. */
  function blameMemory(answer: SandboxAnswer): SandboxAnswer {
    const refused =
      answer.type === 'threw' && /^InternalError: (out of memory|string too long)/.test(answer.message);
    if (!interpreter || !(refused || interpreter.isExhausted())) return answer;
    return outOfMemory(interpreter.megabytes);
  }

  return (request) => {
    void perform(request).catch(brokenBy).then(blameMemory).then(reply);
  };
}

/** WebAssembly is compiled as it is first run, which must not count against the first job's time. */
function warmUp(interpreter: Interpreter): void {
  const runtime = new ScriptRuntime(interpreter, 0, () => undefined);
  runtime.load('const evaluate = (config) => ({ ...config });');
  runtime.call('evaluate', '[{"x":1}]', Infinity);
  runtime.dispose();
}
