/** The modules that run in a thread or a process of their own, each with its folder in `src/evaluators`. */
export const ENTRY_FOLDERS = {
  'javascript-thread': 'javascript/node',
  'python-thread': 'python/node',
  watchdog: 'command/node',
};

export type Entry = keyof typeof ENTRY_FOLDERS;

/** Code that starts one of those modules. The build puts them side by side with this one. */
export function codeToStart(entry: Entry): string {
  const fromSource = new URL(import.meta.url).pathname.endsWith('.ts');
  const path = fromSource ? `../${ENTRY_FOLDERS[entry]}/${entry}.ts` : `${entry}.js`;
  const url = JSON.stringify(new URL(path, import.meta.url).href);
  // Node 20 does not read TypeScript, and neither a thread nor a process inherits its parent's loader.
  const loader = `require('node:module').register('tsx/esm', ${url}, { data: {} });`;
  return `${fromSource ? loader : ''} import(${url});`;
}
