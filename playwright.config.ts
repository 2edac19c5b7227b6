import { defineConfig } from '@playwright/test';
import { findBrowser, QUIET } from './e2e/support/browser.js';

/** The tests run against the production build in `dist`, served by the command line. */
export default defineConfig({
  testDir: 'e2e',
  testMatch: '*.spec.ts',
  fullyParallel: true,
  // On two cores, a third test fills the time in which the others wait.
  workers: 3,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  timeout: 180_000,
  expect: { timeout: 60_000 },
  use: {
    actionTimeout: 60_000,
    // Each test has a new profile, which would copy the whole page. The tests of hosting allow it.
    serviceWorkers: 'block',
    viewport: { width: 1440, height: 900 },
    contextOptions: { reducedMotion: 'reduce' },
    // On a machine without a graphics card, emulating one is slower than drawing without it. A test also ends
    // before it gains from optimised WebAssembly.
    launchOptions: {
      executablePath: findBrowser(),
      args: [...QUIET, '--disable-gpu', '--js-flags=--liftoff-only'],
    },
  },
});
