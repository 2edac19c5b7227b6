import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vitest/config';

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

/** `vite build` makes the page, and `vite build --ssr` the command line. */
export default defineConfig(({ isSsrBuild }) => ({
  base: './',
  plugins: [react(), contentSecurityPolicy],
  worker: { format: 'es' },
  build: isSsrBuild
    ? {
        outDir: 'dist/cli',
        target: 'node20',
        copyPublicDir: false,
        rolldownOptions: {
          input: ['main', 'sandbox-thread', 'python-thread', 'warden'].map((name) => `src/cli/${name}.ts`),
          // Side by side, so that any chunk finds the other entry points and the page by a relative path.
          output: { chunkFileNames: '[name]-[hash].js' },
        },
      }
    : { outDir: 'dist/page', assetsInlineLimit: 0, chunkSizeWarningLimit: 800 },
  test: { include: ['src/**/*.test.ts'], testTimeout: 60_000 },
}));
