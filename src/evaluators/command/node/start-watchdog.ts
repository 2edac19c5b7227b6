import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { codeToStart } from '../../node/entry';
import type { ProcessTree } from './process-tree';

/** The processes that the watchdog must end if this program dies. Each line that it reads replaces the last. */
export type WatchedTrees = readonly Pick<ProcessTree, 'leader' | 'tag'>[];

export interface Watchdog {
  /** Returns a function that stops watching the tree. */
  readonly watch: (tree: ProcessTree) => () => void;
  /** Resolves once the folder is gone. */
  readonly close: () => Promise<void>;
}

/** Starts a process that ends the commands and removes the folder after this one, which can't do so after `kill -9`. */
export function startWatchdog(folder: string): Watchdog {
  const watchdog = spawn(process.execPath, ['-e', codeToStart('watchdog'), folder], {
    detached: true,
    env: { PATH: process.env.PATH },
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  const ended = once(watchdog, 'exit').catch(() => undefined);
  watchdog.stdin.on('error', () => undefined);
  const trees = new Set<ProcessTree>();
  const sendTrees = (): unknown =>
    watchdog.stdin.write(`${JSON.stringify([...trees] satisfies WatchedTrees)}\n`);
  return {
    watch(tree) {
      trees.add(tree);
      sendTrees();
      return () => {
        trees.delete(tree);
        sendTrees();
      };
    },
    async close() {
      watchdog.stdin.end();
      await ended;
    },
  };
}
