import type { EvaluatorKind } from '../../../problem/evaluator';

/** What an evaluator of each kind begins as. Its code fails until it is written, so that no made-up number is optimised. */
export function starterFor(
  kind: EvaluatorKind,
  parameters: readonly string[],
  objectives: readonly string[],
): object {
  const has = `config has: ${parameters.join(', ').replace(/\s+/g, ' ')}`;
  const result = `{${objectives.map((name) => `${JSON.stringify(name)}: …`).join(', ')}}`;
  switch (kind) {
    case 'javascript':
      return {
        language: kind,
        source: `function evaluate(config) {\n  // ${has}\n  // return ${result};\n  throw new Error('evaluate is not written yet');\n}\n`,
      };
    case 'python':
      return {
        language: kind,
        source: `def evaluate(config):\n    # ${has}\n    # return ${result}\n    raise Exception("evaluate is not written yet")\n`,
      };
    case 'url':
      return { url: 'http://localhost:8000/evaluate' };
    case 'command':
      return { command: ['python3', 'bench.py'] };
    case 'manual':
      return { manual: true };
  }
}
