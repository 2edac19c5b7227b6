import { isKindName, type KindName } from '../../config-files/names';

/** What a command's placeholder asks for. Its `name` is a parameter's, or `config`. */
export type Placeholder = { readonly name: string } & (
  | { readonly form: 'value' | 'each' }
  | { readonly form: 'join'; readonly separator: string }
  | { readonly form: 'switch'; readonly on: string; readonly off: string }
  | { readonly form: 'config'; readonly kind: KindName; readonly sample: string }
  | { readonly form: 'unknown' }
);

/**
 * Reads what stands between the braces: `name`, `name ? on`, `name ? on : off`, `name | join(",")`, `name | each`,
 * or a kind of config file with an optional sample of the spelling, as in `name | postgresql(128MB)`.
 */
export function readPlaceholder(text: string, names: readonly string[]): Placeholder {
  const at = names.includes(text) ? -1 : text.search(/[?|]/);
  if (at < 0) return { name: text, form: 'value' };
  const [name, rest] = [text.slice(0, at).trim(), text.slice(at + 1).trim()];
  if (text[at] === '?') {
    // The colon needs a space on each side, since a flag such as -XX:+UseZGC has one of its own.
    const [on = '', ...off] = ` ${rest} `.split(' : ');
    return { name, form: 'switch', on: unquoted(on), off: unquoted(off.join(' : ')) };
  }
  if (rest === 'each') return { name, form: 'each' };
  const [, kind = '', sample = ''] = /^(\w+)(?:\((.*)\))?$/.exec(rest) ?? [];
  if (isKindName(kind)) return { name, form: 'config', kind, sample };
  const join = /^join(?:\((.*)\))?$/.exec(rest);
  return join
    ? { name, form: 'join', separator: join[1] ? unquoted(join[1]) : ',' }
    : { name, form: 'unknown' };
}

/** The environment variable that a placeholder such as `env.DB_PASS` names. */
export function variableIn(text: string): string | undefined {
  return /^env\.(\w+)$/.exec(text)?.[1];
}

function unquoted(text: string): string {
  return text.trim().replace(/^(["'])(.*)\1$/, '$2');
}
