import { tmpdir } from 'node:os';
import { onTestFinished } from 'vitest';
import { nodeHost } from '../evaluators/node/open';
import { openEvaluator } from '../evaluators/open';
import type { SpawnSandbox } from '../evaluators/sandbox/protocol';
import { spawnJavaScript } from '../evaluators/sandbox/node/spawn';
import type { Problem } from '../problem/schema';

export const HOST = nodeHost({ artifacts: tmpdir() });
export const signal = new AbortController().signal;

/** A problem with the parameter `x` and the objectives `latency` and `cost`. */
export function problemWith(
  source: string,
  limits: { timeout?: number; memory?: number } = {},
  rest: Partial<Problem> = {},
): Problem {
  return {
    name: 'test',
    description: '',
    parameters: { x: { type: 'int', low: 0, high: 100 } },
    constraints: [],
    objectives: [
      { name: 'latency', goal: 'min' },
      { name: 'cost', goal: 'min' },
    ],
    seeds: [],
    evaluator: { language: 'javascript', source, ...limits },
    ...rest,
  };
}

/** Opens the problem's evaluator on real threads, counts them, and closes it when the test ends. */
export function opened(problem: Problem) {
  const threads = { started: 0, ended: 0, requests: 0 };
  const spawn: SpawnSandbox = (listener) => {
    const port = spawnJavaScript(listener);
    threads.started++;
    return {
      send(request) {
        threads.requests++;
        port.send(request);
      },
      terminate() {
        threads.ended++;
        return port.terminate();
      },
    };
  };
  const open = openEvaluator(problem, { ...HOST, spawnJavaScript: spawn });
  onTestFinished(open.close);
  return { ...open, threads };
}
