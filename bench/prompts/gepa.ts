import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { readGepa } from '../../src/formats/prompt/gepa';
import { randomFrom } from '../../src/numeric/random';
import type { Components } from '../../src/problem/prompt/schema';
import { fold } from '../../src/run/fold';
import type { RunState } from '../../src/run/state';
import { reflectionOn, rowIds, type ScriptedTask } from './tasks';

type Message =
  | { type: 'score'; components: Components; rows: string[] }
  | { type: 'reflect'; prompt: string }
  | { type: 'result'; result: unknown };

export interface Peer {
  /** `options` go to `gepa.optimize`. */
  run(task: ScriptedTask, seed: number, options: object): Promise<{ json: string; state: RunState }>;
  close(): void;
}

/** The real package, in front of the very same scripted models. */
export function startGepa(python: string): Peer {
  const child = spawn(python, [fileURLToPath(new URL('gepa_peer.py', import.meta.url))], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const send = (value: unknown): void => void child.stdin.write(`${JSON.stringify(value)}\n`);
  return {
    async run(task, seed, options) {
      const random = randomFrom(seed, 'reflection');
      send({
        seed_candidate: task.components,
        trainset: rowIds(task, seed, 'train'),
        valset: rowIds(task, seed, 'validation'),
        seed,
        ...options,
      });
      for (;;) {
        const line = await lines.next();
        if (line.done) throw new Error(`${python} ended. Is gepa installed?`);
        const message = JSON.parse(line.value) as Message;
        if (message.type === 'score') send(message.rows.map((row) => task.score(message.components, row)));
        else if (message.type === 'reflect') send(reflectionOn(task, message.prompt, random));
        else {
          const json = JSON.stringify(message.result);
          return { json, state: fold(readGepa(new TextEncoder().encode(json), 'gepa', 0)) };
        }
      }
    },
    close: () => child.stdin.end(),
  };
}
