import type { loadPyodide } from 'pyodide';
import { servePython } from '../../evaluators/python/serve';
import type { SandboxRequest } from '../../evaluators/sandbox/protocol';
import type { PythonFiles } from './host';

addEventListener(
  'message',
  ({ data: files, ports: [port] }: MessageEvent<PythonFiles>) => {
    if (!port) return;
    const serve = servePython(
      (reply) => port.postMessage(reply),
      (options) => loadFrom(files, options),
    );
    port.onmessage = ({ data }: MessageEvent<SandboxRequest>) => serve(data);
  },
  { once: true },
);

/** This worker can fetch nothing, so Pyodide is handed its own files. */
async function loadFrom(
  files: PythonFiles,
  options: Parameters<typeof loadPyodide>[0],
): ReturnType<typeof loadPyodide> {
  const imported = async <Module>(file: Blob): Promise<Module> =>
    import(
      /* @vite-ignore */ `data:text/javascript,${encodeURIComponent(await file.text())}`
    ) as Promise<Module>;
  const { fetch: blocked } = globalThis;
  globalThis.fetch = (url) => {
    const wasm = url instanceof URL && url.pathname.endsWith('.wasm');
    const headers = { 'content-type': 'application/wasm' };
    return Promise.resolve(wasm ? new Response(files.wasm, { headers }) : new Response(files.library));
  };
  try {
    const loader = await imported<{ loadPyodide: typeof loadPyodide }>(files.loader);
    const runtime = await imported<{ default: NonNullable<typeof options>['createPyodideModule'] }>(
      files.runtime,
    );
    return await loader.loadPyodide({
      ...options,
      indexURL: 'https://pyodide.invalid/',
      createPyodideModule: runtime.default,
      lockFileContents: await files.lock.text(),
    });
  } finally {
    globalThis.fetch = blocked;
  }
}
