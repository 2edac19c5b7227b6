import { z } from 'zod';
import { isRecord } from '../base/json';
import { listOf } from '../base/wording';
import { describeFault } from '../formats/documents/problem-file';
import { readResult } from '../evaluators/result';
import { isAnswered } from '../formats/table/columns';
import type { Question } from '../formats/table/questions';
import { TableError } from '../formats/table/table';
import { describeIssue, faultsOf } from '../problem/checking/faults';
import { configSchema } from '../problem/json-values';
import type { Problem } from '../problem/schema';
import type { Trials } from '../run/candidate';

const optionsSchema = z.object({
  trials: z
    .array(
      z.object({ config: configSchema, result: z.custom((result) => result !== undefined, 'is missing') }),
    )
    .default([]),
});

const fileSchema = z.object({
  trials: z.strictObject({
    content: z.union([z.string(), z.instanceof(Uint8Array)], "must be a file's text or bytes"),
    name: z.string().default('options.trials'),
    study: z.string().optional(),
    separator: z.string().optional(),
    decimal: z.enum(['.', ',']).optional(),
    headerLine: z.int().min(0).optional(),
    encoding: z.string().optional(),
    readAs: z.record(z.string(), z.string()).optional(),
    failedIf: z.record(z.string(), z.array(z.string())).optional(),
    summaryRows: z.enum(['skip', 'keep']).optional(),
    onNote: z
      .custom<(note: string) => unknown>((given) => typeof given === 'function', 'must be a function')
      .optional(),
  }),
});

/** The past trials that the options give, with each result read as an evaluator's is. Throws if they are malformed. */
export async function trialsIn(options: { readonly trials?: unknown }, problem: Problem): Promise<Trials> {
  if (isRecord(options.trials)) return trialsInFile(checked(fileSchema, options).trials, problem);
  const trials = checked(optionsSchema, options).trials.map(({ config, result }, index) => ({
    config,
    outcome: readResult(result, problem.objectives, problem.requirements),
    place: `index ${index}`,
  }));
  return { source: 'options.trials', trials };
}

function checked<Data>(schema: z.ZodType<Data>, options: object): Data {
  const { data, error } = schema.safeParse(options, { error: describeIssue });
  if (!error) return data;
  const faults = faultsOf(error).slice(0, 5);
  throw new TypeError(faults.map((fault) => `options.${describeFault(fault)}`).join('\n'));
}

async function trialsInFile(
  { content, name, onNote, ...options }: z.infer<typeof fileSchema>['trials'],
  problem: Problem,
): Promise<Trials> {
  const [{ withDatabaseAsJournal }, { readSheet }, { forProblem }] = await Promise.all([
    import('../formats/trials/optuna/database'),
    import('../formats/trials/read'),
    import('../formats/trials/convert'),
  ]);
  try {
    const sheet = readSheet(
      typeof content === 'string' ? content : await withDatabaseAsJournal(content),
      options,
    );
    if (sheet.studies && options.study === undefined)
      throw new TableError(
        `It has several studies. Name one in options.trials.study: ${listOf(sheet.studies)}.`,
      );
    const { trials, notes, questions } = forProblem(sheet, problem, options);
    for (const note of notes) onNote?.(note);
    // What is assumed about a column in doubt may be wrong, so it is told even if nobody listens.
    for (const question of questions.filter((one) => !isAnswered(one, options)))
      (onNote ?? console.warn)(`${question.text} ${howToAnswer(question)}`);
    return { source: name, trials };
  } catch (error) {
    if (!(error instanceof TableError)) throw error;
    const hint = error.question
      ? howToAnswer(error.question)
      : error.option && `See options.trials.${error.option}.`;
    throw new TypeError(`${name}: ${error.message}${hint ? ` ${hint}` : ''}`, { cause: error });
  }
}

function howToAnswer({ option, choices, assumed }: Question): string {
  const answers = listOf(choices.map(([answer]) => answer));
  const taken = assumed === undefined ? '' : `It is read as ${listOf([assumed].flat()) || 'none'}. `;
  return `${taken}options.trials.${option} takes ${answers}.`;
}
