import type { loadPyodide } from 'pyodide';
import {
  brokenBy,
  DONE,
  outOfMemory,
  type SandboxAnswer,
  type SandboxMessage,
  type SandboxRequest,
} from '../sandbox/protocol';
import { PRELUDE } from './prelude';

const PAGE_BYTES = 65_536;

/** A Python thread's end of the sandbox's protocol: gives the function that takes its requests. */
export function servePython(
  reply: (reply: SandboxMessage) => void,
  load: typeof loadPyodide,
): (request: SandboxRequest) => void {
  let perform: ((request: string) => Promise<string>) | undefined;
  let megabytes = 0;

  async function boot(): Promise<void> {
    const quiet = (): void => undefined;
    const pyodide = await load({
      stdout: quiet,
      stderr: quiet,
      stdin: () => null,
      env: { PYTHONHASHSEED: '0' },
    });
    const show = (json: string): void => reply({ type: 'printed', text: String(JSON.parse(json)) });
    const send = (json: string): void => reply({ type: 'reported', json });
    const globals = pyodide.toPy({ show, send }) as typeof pyodide.globals;
    perform = pyodide.runPython(`${PRELUDE}\nperform`, { globals }) as typeof perform;
    limitMemory(megabytes);
  }

  async function answer(request: SandboxRequest): Promise<SandboxAnswer> {
    if (request.type === 'boot') {
      megabytes = request.megabytes;
      await boot();
    }
    if (request.type === 'boot' || request.type === 'unload') return DONE;
    if (!perform) throw new Error(`it is not ready to ${request.type}`);
    const text = await perform(JSON.stringify(request));
    return text === '' ? outOfMemory(megabytes) : (JSON.parse(text) as SandboxAnswer);
  }

  return (request) => {
    void answer(request).catch(brokenBy).then(reply);
  };
}

/** Pyodide makes its own memory, which may grow to 4 GB. A refusal to grow reaches Python as a MemoryError. */
function limitMemory(megabytes: number): void {
  const { prototype } = WebAssembly.Memory;
  // eslint-disable-next-line @typescript-eslint/unbound-method -- It is called on its own memory below.
  const { grow } = prototype;
  prototype.grow = function (this: WebAssembly.Memory, pages: number) {
    if (this.buffer.byteLength + pages * PAGE_BYTES > megabytes * 1024 * 1024)
      throw new RangeError('No room.');
    return grow.call(this, pages);
  };
}
