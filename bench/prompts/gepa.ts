import { readGepa } from '../../src/formats/prompt/gepa';
import { randomFrom } from '../../src/numeric/random';
import type { RunState } from '../../src/run/state/state';
import { fold } from '../../src/searches/fold';
import type { Components } from '../../src/searches/prompt/problem/schema';
import { startPython } from '../python';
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
  const peer = startPython<Message>(python, new URL('gepa_peer.py', import.meta.url));
  const send = (value: unknown): void => peer.send(value);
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
        const message = await peer.receive();
        if (message.type === 'score') send(message.rows.map((row) => task.score(message.components, row)));
        else if (message.type === 'reflect') send(reflectionOn(task, message.prompt, random));
        else {
          const json = JSON.stringify(message.result);
          return { json, state: fold(readGepa(new TextEncoder().encode(json), 'gepa', 0)) };
        }
      }
    },
    close: () => peer.close(),
  };
}
