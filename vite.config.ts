import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import react from '@vitejs/plugin-react';
import {
  build,
  defaultClientConditions,
  runnerImport,
  transformWithOxc,
  type BuildEnvironmentOptions,
  type SSROptions,
} from 'vite';
import { defineConfig, type Plugin } from 'vitest/config';
import manifest from './package.json' with { type: 'json' };
import { ENTRY_FOLDERS } from './src/evaluators/node/entry.ts';

/**
 * The page itself connects only to its own origin: providers are called from the worker, which a policy in
 * the page does not reach. The editor and the menus write style elements. Hot reloading needs inline scripts,
 * so only the build has the policy.
 */
const POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "worker-src 'self'",
  "frame-src 'self'",
  "connect-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "font-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

const contentSecurityPolicy: Plugin = {
  name: 'content-security-policy',
  apply: 'build',
  transformIndexHtml: (html) =>
    html.replace(
      /<meta charset.*/,
      `$&\n    <meta http-equiv="Content-Security-Policy" content="${POLICY}" />`,
    ),
};

/** Python's 13 MB and SQLite's 1 MB are kept only once they have been used. */
const LOADED_ON_DEMAND = /pyodide\.asm|python_stdlib|\/sqlite-/;

/** Writes the service worker, with the list of the page's files and a hash of them all. */
const serviceWorker: Plugin = {
  name: 'service-worker',
  apply: 'build',
  async closeBundle() {
    const paths = readdirSync('dist/page', { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => relative('dist/page', `${parentPath}/${name}`).replaceAll('\\', '/'))
      .filter((path) => !LOADED_ON_DEMAND.test(path))
      .sort();
    const hash = paths.reduce(
      (sum, path) => sum.update(readFileSync(`dist/page/${path}`)),
      createHash('sha256'),
    );
    const contents = {
      version: hash.digest('hex').slice(0, 12),
      files: paths.map((path) => (path === 'index.html' ? '' : path)),
    };
    const source = 'src/worker/service-worker.ts';
    const { code } = await transformWithOxc(readFileSync(source, 'utf8'), source);
    writeFileSync(
      'dist/page/service-worker.js',
      `const BUILD = ${JSON.stringify(contents)};\n${code.replace(/^export \{\};?$/m, '')}`,
    );
  },
};

const libraryTypes: Plugin = {
  name: 'library-types',
  async closeBundle() {
    const { module } = await runnerImport<typeof import('./src/library/setting-options')>(
      './src/library/setting-options.ts',
    );
    writeFileSync(
      'dist/library/index.d.ts',
      module.withSettingOptions(readFileSync('src/library/api.d.ts', 'utf8')),
    );
  },
};

const PAGE: BuildEnvironmentOptions = {
  outDir: 'dist/page',
  assetsInlineLimit: 0,
  chunkSizeWarningLimit: 1000,
};

/**
 * The command line holds every package that it uses, apart from those under `dependencies`. Node would otherwise
 * load hundreds of small files at each start, which doubles the time that the program takes to begin.
 */
const SSR: SSROptions = { noExternal: true, external: Object.keys(manifest.dependencies) };

const ENTRIES = Object.entries(ENTRY_FOLDERS).map(([name, folder]) => `src/evaluators/${folder}/${name}.ts`);

const CLI: BuildEnvironmentOptions = {
  outDir: 'dist/cli',
  target: 'node20',
  copyPublicDir: false,
  rolldownOptions: {
    input: ['src/cli/main.ts', ...ENTRIES],
    // Side by side, so that any chunk finds the other entry points and the page by a relative path.
    output: { chunkFileNames: '[name]-[hash].js' },
  },
};

/** One build for Node and browsers, with all that it needs inside. */
const LIBRARY: BuildEnvironmentOptions = {
  outDir: 'dist/library',
  copyPublicDir: false,
  lib: { entry: 'src/library/index.ts', formats: ['es'], fileName: 'index' },
};

/** The engine of the Python package. A wheel has no `node_modules`, so every package is inside. */
const PYTHON: BuildEnvironmentOptions = {
  outDir: 'dist/python',
  target: 'node20',
  copyPublicDir: false,
  lib: { entry: 'src/python/main.ts', formats: ['es'] },
  rolldownOptions: { output: { entryFileNames: 'main.mjs', chunkFileNames: '[name]-[hash].mjs' } },
};

/** Packages are taken as the library takes them, since only QuickJS's build for browsers loads inlined WebAssembly. */
const PYTHON_SSR: SSROptions = { noExternal: true, resolve: { conditions: [...defaultClientConditions] } };

/**
 * The unit tests start hundreds of threads and processes. Each would set up a loader for TypeScript, so their
 * modules are built once for a run of Vitest, and `entry.ts` is told that it lies beside them.
 */
const builtEntries: Plugin = {
  name: 'built-entries',
  async transform(code, id) {
    if (!id.endsWith('src/evaluators/node/entry.ts')) return null;
    const outDir = '.cache/entries';
    const options = { ...CLI, ssr: true, outDir, emptyOutDir: false, rolldownOptions: { input: ENTRIES } };
    await build({ configFile: false, logLevel: 'warn', ssr: SSR, build: options });
    return code.replaceAll('import.meta.url', JSON.stringify(pathToFileURL(`${outDir}/entry.js`)));
  },
};

const PLUGINS_BY_MODE: Record<string, Plugin[]> = { library: [libraryTypes], test: [builtEntries] };
const BUILDS_BY_MODE: Record<string, BuildEnvironmentOptions> = { library: LIBRARY, python: PYTHON };

/**
 * `vite build` makes the page, `--ssr` the command line, `--mode library` the library, and `--ssr --mode python`
 * the engine of the Python package.
 */
export default defineConfig(({ isSsrBuild, mode }) => ({
  base: './',
  plugins: isSsrBuild ? [] : (PLUGINS_BY_MODE[mode] ?? [react(), contentSecurityPolicy, serviceWorker]),
  ssr: mode === 'python' ? PYTHON_SSR : isSsrBuild ? SSR : {},
  worker: { format: 'es' },
  build: BUILDS_BY_MODE[mode] ?? (isSsrBuild ? CLI : PAGE),
  test: {
    include: ['src/**/*.test.ts', 'lint/*.test.js'],
    testTimeout: 60_000,
    // Many tests wait for a process or a timeout, so no core is held back.
    maxWorkers: '100%',
    // Test files share a process, so that modules are loaded once. Whatever a test stubs is put back after it.
    isolate: false,
    restoreMocks: true,
    unstubEnvs: true,
    unstubGlobals: true,
  },
}));
