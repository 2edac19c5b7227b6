import { expect, test } from 'vitest';
import { resultOf } from '../../analysis/result';
import { finished } from '../../test-support/runs';
import { logLine, readLog } from './read';
import { sharedLog } from './share';

test.each(['/home/ada/my (old) project', 'C:\\Users\\ada\\project'])(
  'a shared log holds no trace of the directory %s, and gives the same front',
  async (directory) => {
    const evaluator = {
      start: async () => undefined,
      inspect: async () => ({}),
      evaluate: async ({ config }) => ({
        ...(config.y > 500
          ? { status: 'failed', failure: { phase: 'evaluate', message: `${directory}/a.py: no` } }
          : { status: 'valid', objectives: { latency: config.x, cost: -config.x } }),
        folder: '/home/ada/runs/first.artifacts/1',
      }),
    };
    const { events, result } = await finished({
      problem: { evaluator: { command: ['python', 'a.py'], directory } },
      parts: { evaluator },
    });
    const text = sharedLog(events).map(logLine).join('');
    expect(JSON.stringify(events)).toContain('ada');
    expect(text).not.toMatch(/\bada\b/);
    expect(text).toContain('./a.py: no');

    const shared = readLog(Buffer.from(text));
    expect(resultOf(shared.state).front).toEqual(result.front);
    expect(sharedLog(shared.events)).toEqual(shared.events);
  },
);
