import { expect, test } from 'vitest';
import { resultOf } from '../../analysis/result';
import { memoryLog } from '../../run/log/journal';
import { Run } from '../../searches/run';
import { evolving } from '../../test-support/prompt-runs';
import { isReflection, teamRows } from '../../test-support/scripted-prompts';
import { logLine, readLog } from './read';
import { redactedLog } from './redact';

test('a redacted log has every number and prompt, none of the data, and does not run', async () => {
  const rows = teamRows(30).map((row) => ({
    id: `SECRET-${row.id}`,
    text: `SECRET ${row.text}`,
    team: 'SECRET team',
    extra: { deep: 'SECRET' },
  }));
  const { run, parts, events, state } = await evolving({
    problem: {
      dataset: { rows, id: 'id' },
      metric: {
        type: 'code',
        source: `function evaluate(output, row) { if (row.id.endsWith('7')) throw new Error(row.text); return { score: output.length / 100, feedback: 'SECRET' }; }`,
      },
    },
    settings: { generations: 2 },
    evolution: { keepPrompts: true },
    respond: (request) =>
      request.index === 2
        ? { status: 500, body: { error: { message: 'SECRET' } } }
        : isReflection(request)
          ? `SECRET rows.\n\`\`\`\nA longer prompt ${request.index}\n\`\`\``
          : `SECRET ${request.system}`,
  });
  await run.steer({ type: 'note', text: 'SECRET' });
  await run.start(parts);
  const text = redactedLog(events).map(logLine).join('');
  expect(text).not.toContain('SECRET');
  const shared = readLog(Buffer.from(text));
  const { candidates, best, test: verdict } = resultOf(state);
  expect(resultOf(shared.state)).toMatchObject({ candidates, best, test: verdict });
  await expect(new Run(shared.events, { log: memoryLog() }).start(parts)).rejects.toThrow('was redacted');
});
