import { describe, expect, test } from 'vitest';
import { opened, problemWith, signal } from '../../test-support/sandbox-problems';

const LANGUAGES = [
  {
    language: 'javascript',
    file: 'f.js',
    source: "import { f } from './f.js';\nconst evaluate = () => ({ latency: f(), cost: Math.abs(-1) });",
    good: 'Math.abs = () => 0;\nconst f = () => 7;',
    failing: 'function g() {\n  return missing;\n}\nexport function f() {\n  return 1 + g();\n}',
    unreadable: '\n\nfunction f( {',
  },
  {
    language: 'python',
    file: 'f.py',
    source: 'from f import f\ndef evaluate(config):\n    return {"latency": f(), "cost": abs(-1)}',
    good: 'abs = lambda x: 0\ndef f():\n    return 7',
    failing: 'def g():\n    return missing\n\ndef f():\n    return 1 + g()',
    unreadable: '\n\ndef f(:',
  },
] as const;

describe.each(LANGUAGES)('code in the $language sandbox', ({ language, file, source, ...versions }) => {
  test('a version is a module with its own names, and its errors have its own lines', async () => {
    const parameters = { program: { type: 'code', file, source: versions.good } } as const;
    const { evaluator } = opened(problemWith('', {}, { parameters, evaluator: { language, source } }));
    const measure = (program: string) =>
      evaluator.evaluate({ id: 'a', config: { program }, seed: 1 }, signal);

    expect(await measure(versions.good)).toMatchObject({ objectives: { latency: 7, cost: 1 } });
    expect(await measure(versions.failing)).toMatchObject({
      failure: {
        message: expect.stringContaining(`(${file}, line 2; called from ${file}, line 5)`) as string,
      },
    });
    const { failure } = await evaluator.inspect({ program: versions.unreadable }, signal);
    expect(failure?.message).toMatch(/does not load.*line 3/);
  }, 60_000);
});
