import { messageOf } from '../../base/wording';
import { SandboxUnavailable } from '../../evaluators/sandbox/pool';
import type { SandboxMessage, SandboxListener, SpawnSandbox } from '../../evaluators/sandbox/protocol';
import { FRAME_REQUEST } from './frame';
import lock from 'pyodide/pyodide-lock.json?url';
import runtime from 'pyodide/pyodide.asm.mjs?url';
import wasm from 'pyodide/pyodide.asm.wasm?url';
import loader from 'pyodide/pyodide.mjs?url';
import library from 'pyodide/python_stdlib.zip?url';
import workerScript from './python.worker?worker&url';

const URLS = { lock, runtime, wasm, loader, library };
const FRAME_WAIT_MS = 60_000;

export type PythonFiles = Readonly<Record<keyof typeof URLS, Blob>>;

/** The engine's end of Python in the page. Its threads are workers of the frame in `python.html`. */
export async function loadPython(): Promise<SpawnSandbox> {
  const [control, script, entries] = await Promise.all([
    openFrame(),
    fetched(workerScript),
    Promise.all(Object.entries(URLS).map(async ([name, url]) => [name, await fetched(url)])),
  ]).catch((error: unknown) => {
    throw new SandboxUnavailable(`Python could not be loaded: ${messageOf(error)}`);
  });
  const start = { code: await script.text(), files: Object.fromEntries(entries) as PythonFiles };
  const listeners = new Map<number, SandboxListener>();
  control.onmessage = ({ data }: MessageEvent<{ id: number; message: string }>) =>
    listeners.get(data.id)?.onCrash(data.message);
  let threads = 0;

  return (listener) => {
    const id = ++threads;
    const { port1: port, port2: remotePort } = new MessageChannel();
    listeners.set(id, listener);
    port.onmessage = ({ data }: MessageEvent<SandboxMessage>) => listener.onReply(data);
    control.postMessage({ id, ...start }, [remotePort]);
    return {
      send: (request) => port.postMessage(request),
      terminate() {
        listeners.delete(id);
        port.close();
        control.postMessage({ id });
      },
    };
  };
}

async function fetched(url: string): Promise<Blob> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}.`);
  return response.blob();
}

/** A worker can't make a frame, so it asks the page for one. */
function openFrame(): Promise<MessagePort> {
  const { port1: control, port2: remotePort } = new MessageChannel();
  postMessage(FRAME_REQUEST, { transfer: [remotePort] });
  return new Promise((resolve, reject) => {
    control.onmessage = () => resolve(control);
    setTimeout(() => reject(new Error('its frame did not load.')), FRAME_WAIT_MS);
  });
}
