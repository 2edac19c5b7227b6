import { z } from 'zod';
import { isRecord } from '../base/json';
import { checkedBy } from './checking/checked-by';

const common = {
  /** Seconds for one evaluation. */
  timeout: z.number().positive().optional(),
  /** Measurements of each candidate. */
  repeats: z.int().min(1).max(1000).optional(),
  /** The most evaluations that may run at once, whatever the run's settings say. 1 for anything that is timed. */
  concurrency: z.int().min(1).optional(),
};

const code = {
  source: z.string().min(1),
  /** Where `source` was read from. */
  file: z.string().optional(),
  /** Megabytes for the sandbox. */
  memory: z.int().min(32).max(2048).optional(),
};

const words = z
  .array(z.string({ error: wordFault }), {
    error: ({ input }) =>
      typeof input === 'string'
        ? `must be a list, since no shell splits it: ${JSON.stringify(input.trim().split(/\s+/))}`
        : undefined,
  })
  .min(1);

/** Unquoted, YAML reads `{{name}}` as a mapping. */
function wordFault({ input }: { input?: unknown }): string | undefined {
  return isRecord(input) ? 'must be a text. In YAML, put a placeholder in quotes: "{{name}}"' : undefined;
}

export const evaluatorSchemas = {
  javascript: z.object({ language: z.literal('javascript'), ...code, ...common }),
  python: z.object({ language: z.literal('python'), ...code, ...common }),
  url: z.object({ url: z.string().min(1), ...common }),
  command: z.object({
    /** The program and its arguments. `{{name}}` is filled from the config. */
    command: words,
    /** The folder that is copied for each evaluation, from the problem file's. */
    directory: z.string().min(1).optional(),
    /** Templates that are written over the copy, by relative path. */
    files: z.record(z.string(), z.string()).optional(),
    /** Runs first, in the same copy. */
    prepare: words.optional(),
    /** Paths in `directory` that are linked in place of being copied. */
    link: z.array(z.string().min(1)).optional(),
    /** Megabytes for the command and its children. */
    memory: z.int().min(32).optional(),
    ...common,
  }),
  manual: z.object({ manual: z.literal(true), repeats: common.repeats }),
};

export type EvaluatorKind = keyof typeof evaluatorSchemas;
export type SpecOf<Kind extends EvaluatorKind> = z.infer<(typeof evaluatorSchemas)[Kind]>;
/** How a problem says that its candidates are measured. */
export type EvaluatorSpec = SpecOf<EvaluatorKind>;
/** A spec beside its kind, for a `switch`. */
export type KindAndSpec = { [Kind in EvaluatorKind]: { kind: Kind; spec: SpecOf<Kind> } }[EvaluatorKind];

/** The key that shows each kind. */
const MARKS = ['url', 'command', 'manual'] as const;

/** The kinds that an unchecked evaluator has the keys of. A sound one has exactly one. */
export function kindsIn(raw: unknown): EvaluatorKind[] {
  if (!isRecord(raw)) return [];
  const coded = raw.language !== undefined || raw.source !== undefined || raw.file !== undefined;
  const language: EvaluatorKind = raw.language === 'python' ? 'python' : 'javascript';
  return [...(coded ? [language] : []), ...MARKS.filter((mark) => raw[mark] !== undefined)];
}

export const evaluatorSchema = checkedBy<EvaluatorSpec>((raw) => {
  const [kind, other] = kindsIn(raw);
  if (kind && other) return `can be of one kind only, but has the keys of both ${kind} and ${other}`;
  if (kind) return evaluatorSchemas[kind];
  const kinds = '"language" with "source" or "file", "command", "url", or "manual": true';
  return `${raw === undefined ? 'is missing: give' : 'must have'} ${kinds}`;
});

export function withKind(spec: EvaluatorSpec): KindAndSpec {
  if ('url' in spec) return { kind: 'url', spec };
  if ('command' in spec) return { kind: 'command', spec };
  if ('manual' in spec) return { kind: 'manual', spec };
  return spec.language === 'python' ? { kind: 'python', spec } : { kind: 'javascript', spec };
}

export function kindOf(spec: EvaluatorSpec): EvaluatorKind {
  return withKind(spec).kind;
}

/** Seconds for one evaluation. */
export function timeoutOf(spec: EvaluatorSpec): number {
  return ('timeout' in spec ? spec.timeout : undefined) ?? ('language' in spec ? 10 : 3600);
}

/** How many evaluations run at once, when the run's settings ask for `wanted`. */
export function concurrencyOf(spec: EvaluatorSpec, wanted: number): number {
  return Math.min(wanted, ('concurrency' in spec ? spec.concurrency : undefined) ?? wanted);
}
