import { z } from 'zod';
import { asText, own } from '../../base/json';
import { configSchema } from '../../problem/json-values';
import { authorSchema, failureSchema } from '../../run/candidate';
import { always, eventType, keepAll, never, type EventsIn, type Redactor } from '../../run/log/event-table';
import { ofCandidate } from '../../run/log/events';
import { EXAMPLES, promptProblemOf } from './problem/problem';
import {
  editSchema,
  importedPromptSchema,
  judgementSchema,
  planSchema,
  rowResultSchema,
  skipSchema,
  verdictSchema,
  type HandEdit,
  type RowResult,
} from './state/records';
import { evolutionOf, rowById } from './state/state';
import { verdictOn } from './state/verdict';

/** A redacted log keeps the prompts and all numbers, since it is shared for those. Only rows and outputs are hidden. */
const OPEN = { mustSync: never, redact: keepAll };

/** In a redacted log, a row goes by its number, since its id may be the user's data. */
export function redactedRowId(id: string, { problem }: Redactor): string {
  return String(rowById(promptProblemOf(problem), id).number);
}

export const PROMPT_EVENTS = {
  'iteration-began': eventType(
    { generation: z.int(), plan: planSchema },
    {
      mustSync: never,
      redact: ({ plan }, redactor) => ({
        plan: { ...plan, rows: plan.rows.map((row) => redactedRowId(row, redactor)) },
      }),
    },
  ),
  'iteration-skipped': eventType(
    { generation: z.int(), skip: skipSchema },
    {
      mustSync: never,
      redact: ({ skip }) =>
        skip.reason === 'failed' ? { skip: { ...skip, message: 'The reflection failed.' } } : {},
    },
  ),
  'prompt-proposed': eventType(
    {
      ...ofCandidate,
      config: configSchema,
      author: authorSchema,
      /** The training rows whose text it holds. */
      copied: z.array(z.string()),
      /** The training rows that are its few-shot examples. */
      examples: z.array(z.string()).optional(),
      refusal: failureSchema.nullable(),
    },
    {
      mustSync: never,
      redact: (event, redactor) => ({
        copied: event.copied.map((row) => redactedRowId(row, redactor)),
        ...redactedExamples(event, redactor),
      }),
      holdsJson: true,
    },
  ),
  'row-scored': eventType(
    { ...ofCandidate, row: z.string(), result: rowResultSchema },
    {
      mustSync: always,
      redact: ({ row, result }, redactor) => ({
        row: redactedRowId(row, redactor),
        result: redactedResult(result, redactor),
      }),
    },
  ),
  'prompt-judged': eventType({ ...ofCandidate, judgement: judgementSchema }, OPEN),
  'validation-began': eventType(ofCandidate, OPEN),
  /** `behind` is the candidate that it trailed when its validation was stopped, or null if it has all its rows. */
  'validation-ended': eventType({ ...ofCandidate, behind: z.int().nullable() }, OPEN),
  /** The verdict is stored, so that it stays what the user was shown, however later versions would compute it. */
  'test-finished': eventType(
    { ...ofCandidate, verdict: verdictSchema },
    {
      ...OPEN,
      upgrades: {
        // Version 1 computed the verdict on reading. A change to `verdictOn` must leave its old method here.
        2: ({ candidate }, stateBefore) => ({
          verdict: verdictOn(evolutionOf(stateBefore()), Number(candidate)),
        }),
      },
    },
  ),
  'prompt-edited': eventType(editSchema.shape, {
    mustSync: always,
    redact: redactedExamples,
    written: 'at rest',
    holdsJson: true,
  }),
  /** The user takes back one of the edits that wait, counted from 0. */
  'edit-withdrawn': eventType(
    { index: z.int().min(0) },
    { mustSync: always, redact: keepAll, written: 'any time' },
  ),
  'evolution-imported': eventType(
    { source: z.string(), candidates: z.array(importedPromptSchema), spent: z.int().min(0) },
    { ...OPEN, holdsJson: true },
  ),
};

export type PromptEvent = EventsIn<typeof PROMPT_EVENTS>;
export type PromptEventOf<Type extends PromptEvent['type']> = Extract<PromptEvent, { type: Type }>;

function redactedResult(result: RowResult, { hash }: Redactor): RowResult {
  const { output, feedback, earlier, trace, error } = result;
  return {
    ...result,
    output: hash(output),
    feedback: hash(feedback),
    earlier: earlier?.map(hash),
    trace: trace?.map((step) => ({ texts: { text: hash(JSON.stringify(step)) } })),
    error: error && { ...error, message: hash(error.message) },
  };
}

/** Examples are the user's rows. Their hash is padded, so that the candidate keeps its length. */
function redactedExamples(
  { config, examples }: Omit<HandEdit, 'parent'>,
  redactor: Redactor,
): Partial<Omit<HandEdit, 'parent'>> {
  if (!examples) return {};
  const text = asText(own(config, EXAMPLES) ?? '');
  return {
    config: { ...config, [EXAMPLES]: redactor.hash(text).padEnd(Array.from(text).length, ' ') },
    examples: examples.map((row) => redactedRowId(row, redactor)),
  };
}
