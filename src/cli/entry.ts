export type Entry = 'sandbox-thread' | 'python-thread' | 'warden';

/** Code that starts one of the program's other entry points, in a thread or a process. */
export function codeToStart(entry: Entry): string {
  const fromSource = new URL(import.meta.url).pathname.endsWith('.ts');
  const url = JSON.stringify(new URL(`${entry}.${fromSource ? 'ts' : 'js'}`, import.meta.url).href);
  // Node 20 does not read TypeScript, and neither a thread nor a process inherits its parent's loader.
  const loader = `require('node:module').register('tsx/esm', ${url}, { data: {} });`;
  return `${fromSource ? loader : ''} import(${url});`;
}
