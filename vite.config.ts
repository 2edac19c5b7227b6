import react from '@vitejs/plugin-react';
import { defineConfig } from 'vitest/config';

/** `vite build` makes the page, and `vite build --ssr` the command line. */
export default defineConfig(({ isSsrBuild }) => ({
  base: './',
  plugins: [react()],
  worker: { format: 'es' },
  build: isSsrBuild
    ? {
        outDir: 'dist/cli',
        target: 'node20',
        copyPublicDir: false,
        rolldownOptions: {
          input: { main: 'src/cli/main.ts', 'sandbox-thread': 'src/cli/sandbox-thread.ts' },
          // Side by side, so that any chunk finds the sandbox's thread and the page by a relative path.
          output: { chunkFileNames: '[name]-[hash].js' },
        },
      }
    : { outDir: 'dist/page', assetsInlineLimit: 0, chunkSizeWarningLimit: 800 },
  test: { include: ['src/**/*.test.ts'], testTimeout: 60_000 },
}));
