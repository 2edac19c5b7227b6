import { z } from 'zod';
import { isList, isRecord } from '../../base/json';
import { indented, nearest, quote } from '../../base/wording';
import type { Fault, Path } from '../checking/faults';
import { bracedIn, isName } from '../template';
import { commonKeys, type EvaluatorDefinition, type RawEvaluator } from './definition';
import { readPlaceholder, variableIn } from './placeholders';

const wordsSchema = z
  .array(z.string({ error: wordFault }), {
    error: ({ input }) =>
      typeof input === 'string'
        ? `must be a list, since no shell splits it: ${JSON.stringify(input.trim().split(/\s+/))}`
        : undefined,
  })
  .min(1);

const schema = z.object({
  /** The program and its arguments. `{{name}}` is filled from the config. */
  command: wordsSchema,
  /** The folder that is copied for each evaluation, from the problem file's. */
  directory: z.string().min(1).optional(),
  /** Templates that are written over the copy, by relative path. */
  files: z.record(z.string(), z.string()).optional(),
  /** A command that runs first, in the same copy. */
  prepare: wordsSchema.optional(),
  /** A cheap command that runs after `prepare`. If it fails, the config is refused, and no evaluation is spent. */
  check: wordsSchema.optional(),
  /** A command that prints a config's identity. Configs for which it prints the same are duplicates. */
  key: wordsSchema.optional(),
  /** A command that prints what is really measured, after `prepare`. Configs for which it prints the same share a result. */
  materialize: wordsSchema.optional(),
  /** Paths in `directory` that are linked in place of being copied. */
  link: z.array(z.string().min(1)).optional(),
  /** Megabytes for the command and its children. */
  memory: z.int().min(32).optional(),
  ...commonKeys,
});

export type CommandSpec = z.infer<typeof schema>;

export const command = {
  schema,
  published: [schema.strict().describe('A program that reads a config and prints a line of JSON.')],
  keys: '"command"',
  matches: (raw) => raw.command !== undefined,
  check,
  costly: true,
  needsMachine: true,
  inspects: inspectsConfigs,
  directoryOf: ({ directory = '.' }) => directory,
  identityOf: (spec) => [spec.command, spec.directory, spec.prepare, spec.files],
  describeAccess: (spec, format) =>
    [
      `runs, in copies of ${spec.directory ?? '.'}:`,
      ...commandsOf(spec).map((words) => indented(format(words))),
      ...Object.entries(spec.files ?? {}).map(
        ([path, text]) => `It first writes ${path}:\n${indented(text)}`,
      ),
    ].join('\n'),
  summarise: (spec, format) => ({
    sentence: `This command runs in a copy of ${spec.directory ?? "the problem file's folder"}.`,
    verbatim: commandsOf(spec).map(format).join('\n'),
  }),
  form: {
    label: 'Command',
    position: 3,
    help: 'Runs on your machine, in a copy of the directory. It reads the config as JSON on standard input, and prints the objectives as one line of JSON.',
    starter: () => ({ command: ['python3', 'bench.py'] }),
    fields: [
      {
        name: 'command',
        label: 'Command line',
        as: 'words',
        empty: [],
        hint: '{{name}} is filled from the config, {{fast ? --fast}} is a flag, and {{list | join}} has commas between. No shell is involved.',
      },
      { name: 'files', label: 'Add a file that is filled from the config', as: 'templates' },
    ],
    more: [
      { name: 'prepare', label: 'Build first', as: 'words', placeholder: 'nothing' },
      { name: 'directory', label: 'Directory', as: 'text', placeholder: "the problem file's" },
      { name: 'link', label: 'Folders to link, not copy', as: 'list', placeholder: 'data, .venv' },
      {
        name: 'check',
        label: 'Refuse for free if this fails',
        as: 'words',
        placeholder: 'python3 tests.py',
      },
      {
        name: 'key',
        label: 'Duplicates if this prints the same',
        as: 'words',
        placeholder: 'python3 key.py',
      },
      {
        name: 'materialize',
        label: 'One result if this prints the same',
        as: 'words',
        placeholder: 'sha256sum bench',
      },
    ],
  },
} satisfies EvaluatorDefinition<CommandSpec>;

/** The commands that one config meets, in the order in which they run. */
export function commandsOf(spec: CommandSpec): string[][] {
  return [spec.key, spec.prepare, spec.check, spec.materialize, spec.command].filter(
    (words) => words !== undefined,
  );
}

/** Whether it has a command that looks at a config before it is measured. */
export function inspectsConfigs({ key, check, materialize }: CommandSpec): boolean {
  return [key, check, materialize].some((words) => words !== undefined);
}

/** YAML reads a `{{name}}` without quotes as a mapping. */
function wordFault({ input }: { input?: unknown }): string | undefined {
  return isRecord(input) ? 'must be a text. In YAML, put a placeholder in quotes: "{{name}}"' : undefined;
}

function* check({ files, link, ...raw }: RawEvaluator, parameters: readonly string[]): Iterable<Fault> {
  for (const key of ['command', 'prepare', 'check', 'key', 'materialize']) {
    for (const [index, word] of (isList(raw[key]) ? raw[key] : []).entries()) {
      if (typeof word !== 'string') continue;
      if (index === 0 && word.trim() === '') yield { path: [key, 0], message: 'must name a program' };
      yield* checkTemplate([key, index], word, parameters);
    }
  }
  for (const [path, template] of Object.entries(isRecord(files) ? files : {})) {
    const fault = faultInPath(path);
    if (fault) yield { path: ['files', path], message: fault };
    if (typeof template === 'string') yield* checkTemplate(['files', path], template, parameters);
  }
  for (const [index, path] of (isList(link) ? link : []).entries()) {
    const fault = typeof path === 'string' && faultInPath(path);
    if (fault) yield { path: ['link', index], message: fault };
  }
}

/** A path must stay inside the copy by the rules of every system, so that a problem is as safe on one as on another. */
function faultInPath(path: string): string | null {
  if (/^(?:[/\\]|[a-z]:)/i.test(path))
    return 'must be relative: an absolute path leaves the copy of the directory';
  const parts = partsOf(path);
  if (parts.includes('..')) return 'must not hold "..", which leaves the copy of the directory';
  return parts.length === 0 || path.includes('\0') ? 'must be a path inside the directory' : null;
}

/** The names along a relative path. */
export function partsOf(path: string): string[] {
  return path.split(/[/\\]/).filter((part) => part !== '' && part !== '.');
}

function* checkTemplate(path: Path, template: string, parameters: readonly string[]): Iterable<Fault> {
  if (parameters.length === 0) return;
  const known = [...parameters, 'config'];
  const placeholders = bracedIn(template).map((text) => readPlaceholder(text, known));
  // A file may be in a language that has filters and conditions of its own between braces.
  const ours = placeholders.filter(
    ({ form }) => form === 'value' || form === 'config' || (form !== 'unknown' && path[0] !== 'files'),
  );
  if (
    path[0] !== 'files' &&
    placeholders.some(({ name, form }) => form === 'unknown' && parameters.includes(name))
  )
    yield {
      path,
      message:
        'has an unknown filter. After "|", write join, join(" "), each, or a kind of file such as yaml',
    };
  for (const name of new Set(ours.map((placeholder) => placeholder.name))) {
    if (!isName(name) || known.includes(name) || variableIn(name)) continue;
    const meant = nearest(name, parameters) ?? '';
    yield {
      path,
      message: `uses ${quote(name)}, which is not a parameter. Did you mean {{${meant}}}? For two plain braces, write {{"{{"}}`,
    };
  }
}
