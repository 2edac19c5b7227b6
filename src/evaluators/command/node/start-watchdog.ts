import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { codeToStart } from '../../node/entry';
import type { ProcessTree } from './process-tree';

/** What the watchdog must clear away if this program dies. Each line that it reads replaces the last. */
export interface Leftovers {
  readonly families: readonly Pick<ProcessTree, 'leader' | 'tag'>[];
  readonly folder: string | null;
}

export interface Watchdog {
  /** Gives the function that takes the family out of the watchdog's care. */
  readonly hold: (family: ProcessTree) => () => void;
  /** Resolves once the folder is gone. */
  readonly close: () => Promise<void>;
}

/** Starts a process that outlives this one, since nothing in here can act on `kill -9`. */
export function startWatchdog(folder: string | null): Watchdog {
  const watchdog = spawn(process.execPath, ['-e', codeToStart('watchdog')], {
    detached: true,
    env: { PATH: process.env.PATH },
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  const ended = once(watchdog, 'exit').catch(() => undefined);
  watchdog.stdin.on('error', () => undefined);
  const families = new Set<ProcessTree>();
  const tell = (): void => {
    const charges: Leftovers = { families: [...families], folder };
    watchdog.stdin.write(`${JSON.stringify(charges)}\n`);
  };
  tell();
  return {
    hold(family) {
      families.add(family);
      tell();
      return () => {
        families.delete(family);
        tell();
      };
    },
    async close() {
      watchdog.stdin.end();
      await ended;
    },
  };
}
