import { z } from 'zod';
import { indented } from '../../base/wording';
import { commonKeys, type EvaluatorDefinition, type RawEvaluator } from './definition';

const schema = z.object({
  language: z.enum(['javascript', 'python']),
  source: z.string().min(1),
  /** Where `source` was read from. */
  file: z.string().optional(),
  /** Megabytes for the sandbox. */
  memory: z.int().min(32).max(2048).optional(),
  ...commonKeys,
});

export type CodeSpec = z.infer<typeof schema>;

const eitherLanguage = {
  published: [
    schema.strict().describe('Code that defines evaluate(config).'),
    schema
      .strict()
      .omit({ source: true })
      .partial({ language: true })
      .required({ file: true })
      .describe('A file that defines evaluate(config).'),
  ],
  keys: '"language" with "source" or "file"',
  costly: false,
  inspects: () => true,
  defaultTimeout: 10,
};

export const javascript = {
  ...eitherLanguage,
  schema: schema.extend({ language: z.literal('javascript') }),
  matches: (raw) => languageOf(raw) === 'javascript',
  sandboxLimits: (spec) => spec,
  describeAccess: () => null,
  summarise: () => ({ sentence: 'JavaScript, in a sandbox.' }),
  form: {
    label: 'JavaScript',
    position: 1,
    help: 'Runs in a sandbox in this tab. Return the objectives, or throw to fail the candidate.',
    starter: (parameters, objectives) => ({
      language: 'javascript',
      source: `function evaluate(config) {\n${hints('  //', parameters, objectives)};\n  throw new Error('evaluate is not written yet');\n}\n`,
    }),
    fields: [{ name: 'source', label: "The evaluator's code", as: 'javascript' }],
  },
} satisfies EvaluatorDefinition<CodeSpec>;

export const python = {
  ...eitherLanguage,
  schema: schema.extend({ language: z.literal('python') }),
  matches: (raw) => languageOf(raw) === 'python',
  describeAccess: ({ source }) => `runs this Python, with your rights:\n${indented(source)}`,
  summarise: () => ({ sentence: 'Python, in this tab and without network.' }),
  form: {
    label: 'Python',
    position: 2,
    help: 'Runs in this tab, with the standard library and no network. For packages such as NumPy, use a command.',
    starter: (parameters, objectives) => ({
      language: 'python',
      source: `def evaluate(config):\n${hints('    #', parameters, objectives)}\n    raise Exception("evaluate is not written yet")\n`,
    }),
    fields: [{ name: 'source', label: "The evaluator's code", as: 'python' }],
  },
} satisfies EvaluatorDefinition<CodeSpec>;

function languageOf({ language, source, file }: RawEvaluator): CodeSpec['language'] | null {
  if (language === undefined && source === undefined && file === undefined) return null;
  const isPython = typeof language === 'string' ? /^py/i.test(language) : /\.py$/i.test(String(file));
  return isPython ? 'python' : 'javascript';
}

/** Starter code shows its input and its result only in comments, and throws, so that no made-up number is optimised. */
function hints(comment: string, parameters: readonly string[], objectives: readonly string[]): string {
  const names = parameters.join(', ').replace(/\s+/g, ' ');
  const result = objectives.map((name) => `${JSON.stringify(name)}: …`).join(', ');
  return `${comment} config has: ${names}\n${comment} return {${result}}`;
}
