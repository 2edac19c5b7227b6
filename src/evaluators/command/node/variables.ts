import { ignoringErrors } from '../../../base/errors';
import { CONFIG_KINDS } from '../../../config-files/table';
import { commandsOf, type CommandSpec } from '../../../problem/evaluators/command';
import { readPlaceholder, variableIn } from '../../../problem/evaluators/placeholders';
import type { Parameters } from '../../../problem/schema';
import { bracedIn } from '../../../problem/template';
import { EvaluatorUnavailable } from '../../evaluator';
import { withoutKeys } from '../../node/secrets';

/** A shorter value would be found by chance in what a program prints. */
const SHORTEST_HIDDEN = 4;

/** The value of each placeholder such as `env.DB_PASS` in the command's templates. Throws if one has none. */
export function variablesFor(
  spec: CommandSpec,
  parameters: Parameters,
  environment: NodeJS.ProcessEnv,
): Record<string, string> {
  const names = [...commandsOf(spec).flat(), ...Object.values(spec.files ?? {})]
    .flatMap(bracedIn)
    .flatMap((text) => {
      const { name, form } = readPlaceholder(text, []);
      return form === 'value' || form === 'config' ? name : [];
    });
  const entries = names.flatMap((name) => {
    const variable = variableIn(name);
    if (variable === undefined || Object.hasOwn(parameters, name)) return [];
    const value = withoutKeys(environment)[variable];
    if (value !== undefined) return [[name, value] as const];
    const cause =
      variable in environment ? "holds a provider's key, which no command is given" : 'is not set';
    throw new EvaluatorUnavailable(
      `The command uses {{${name}}}, but the environment variable ${variable} ${cause}.`,
    );
  });
  return Object.fromEntries(entries);
}

/** What a program printed, with these values hidden. A part of a number or of a word, and JSON's keys and numbers, stay. */
export function withoutValues(text: string, variables: Readonly<Record<string, string>>): string {
  return Object.entries(variables).reduce((hidden, [name, value]) => {
    if (value.length < SHORTEST_HIDDEN) return hidden;
    const literal = spellingsOf(value)
      .map((text) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'))
      .join('|');
    return hidden.replace(
      new RegExp(`(?<![a-zA-Z\\d.]|": ?)(?:${literal})(?![a-zA-Z\\d]|\\.\\d|":)`, 'g'),
      `[${name}]`,
    );
  }, text);
}

/** A program may print its config file, in which the value has that file's escapes. The longest comes first. */
function spellingsOf(value: string): string[] {
  const written = Object.values(CONFIG_KINDS).flatMap((kind) =>
    ['', '"', "'"].map((quote) => ignoringErrors(() => kind.quote(value, { text: '', quote })) ?? value),
  );
  const inside = written.map((text) => text.replace(/^(["'])([^]+)\1$/, '$2'));
  // A result's feedback may hold the file, in JSON's escapes.
  const printed = [value, ...inside].flatMap((text) => [text, JSON.stringify(text).slice(1, -1)]);
  return [...new Set(printed)].sort((a, b) => b.length - a.length);
}
