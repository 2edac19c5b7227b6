import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { codeToStart } from '../entry';
import type { Family } from './processes';

/** What the warden must clear away if this program dies. Each line that it reads replaces the last. */
export interface Charges {
  readonly families: readonly Pick<Family, 'leader' | 'tag'>[];
  readonly folder: string | null;
}

export interface Custody {
  /** Gives the function that takes the family out of the warden's care. */
  readonly hold: (family: Family) => () => void;
  /** Resolves once the folder is gone. */
  readonly close: () => Promise<void>;
}

/** Starts a process that outlives this one, since nothing in here can act on `kill -9`. */
export function takeCustody(folder: string | null): Custody {
  const warden = spawn(process.execPath, ['-e', codeToStart('warden')], {
    detached: true,
    env: { PATH: process.env.PATH },
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  const ended = once(warden, 'exit').catch(() => undefined);
  warden.stdin.on('error', () => undefined);
  const families = new Set<Family>();
  const tell = (): void => {
    const charges: Charges = { families: [...families], folder };
    warden.stdin.write(`${JSON.stringify(charges)}\n`);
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
      warden.stdin.end();
      await ended;
    },
  };
}
