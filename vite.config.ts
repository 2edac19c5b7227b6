import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { relative } from 'node:path';
import react from '@vitejs/plugin-react';
import { runnerImport, transformWithOxc, type BuildEnvironmentOptions } from 'vite';
import { defineConfig, type Plugin } from 'vitest/config';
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

/** Python's 13 MB are kept only once they have been used. */
const LOADED_ON_DEMAND = /pyodide\.asm|python_stdlib/;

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
    const build = {
      version: hash.digest('hex').slice(0, 12),
      files: paths.map((path) => (path === 'index.html' ? '' : path)),
    };
    const source = 'src/worker/service-worker.ts';
    const { code } = await transformWithOxc(readFileSync(source, 'utf8'), source);
    writeFileSync(
      'dist/page/service-worker.js',
      `const BUILD = ${JSON.stringify(build)};\n${code.replace(/^export \{\};?$/m, '')}`,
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
  chunkSizeWarningLimit: 800,
};

const CLI: BuildEnvironmentOptions = {
  outDir: 'dist/cli',
  target: 'node20',
  copyPublicDir: false,
  rolldownOptions: {
    input: [
      'src/cli/main.ts',
      ...Object.entries(ENTRY_FOLDERS).map(([name, folder]) => `src/evaluators/${folder}/${name}.ts`),
    ],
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

/** `vite build` makes the page, `--ssr` the command line, and `--mode library` the library. */
export default defineConfig(({ isSsrBuild, mode }) => ({
  base: './',
  plugins: isSsrBuild
    ? []
    : mode === 'library'
      ? [libraryTypes]
      : [react(), contentSecurityPolicy, serviceWorker],
  worker: { format: 'es' },
  build: isSsrBuild ? CLI : mode === 'library' ? LIBRARY : PAGE,
  test: { include: ['src/**/*.test.ts', 'lint/*.test.js'], testTimeout: 60_000 },
}));
