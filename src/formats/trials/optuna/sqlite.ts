import type { Database } from 'sql.js';
import initSqlJs from 'sql.js/dist/sql-wasm-browser.js';
import wasmUrl from 'sql.js/dist/sql-wasm-browser.wasm?url&inline';

/** The WebAssembly is inside this module, so that the page, the command line and the library load it alike. */
export async function openDatabase(bytes: Uint8Array): Promise<Database> {
  const wasm = Uint8Array.from(atob(wasmUrl.slice(wasmUrl.indexOf(',') + 1)), (byte) => byte.charCodeAt(0));
  const compiled = await WebAssembly.compile(wasm);
  const { Database } = await initSqlJs({
    instantiateWasm: (imports, done) => void WebAssembly.instantiate(compiled, imports).then(done),
  });
  return new Database(bytes);
}
