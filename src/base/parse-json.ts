import { ignoringErrors } from './errors';
import { isJson, nestsDeeperThan, type Json } from './json';
import { LIMITS } from './limits';

/** Parses strict JSON. It gives undefined if the text is invalid, nests too deeply or overflows a number. */
export function parseJson(text: string): Json | undefined {
  const value = ignoringErrors((): unknown => JSON.parse(text));
  return !nestsDeeperThan(value, LIMITS.nesting) && isJson(value) ? value : undefined;
}

const PYTHON_TOKEN = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|True|False|None/g;
const JSON_FOR: Record<string, string> = {
  True: 'true',
  False: 'false',
  None: 'null',
  '"': '\\"',
  "\\'": "'",
};

/** Parses JSON, or a list or dict as Python prints it, which is how pandas writes one into a table's cell. */
export function parseJsonOrRepr(text: string): Json | undefined {
  const inner = (quoted: string): string =>
    quoted.slice(1, -1).replace(/\\.|"/g, (part) => (part === '\\x' ? '\\u00' : (JSON_FOR[part] ?? part)));
  return (
    parseJson(text) ??
    parseJson(text.replace(PYTHON_TOKEN, (token) => JSON_FOR[token] ?? `"${inner(token)}"`))
  );
}

const MARK = '\u0000number:';

/** Parses JSON that may hold `NaN` and `Infinity`, as Python writes it. It gives undefined for invalid text. */
export function parsePythonJson(text: string): unknown {
  const strict = parseJson(text);
  if (strict !== undefined) return strict;
  let inText = false;
  const marked = text.replace(/\\.|"|-?Infinity|NaN/g, (token) => {
    if (token === '"') inText = !inText;
    return inText || /^["\\]/.test(token) ? token : JSON.stringify(MARK + token);
  });
  const revive = (_: string, value: unknown): unknown =>
    typeof value === 'string' && value.startsWith(MARK) ? Number(value.slice(MARK.length)) : value;
  return ignoringErrors((): unknown =>
    nestsDeeperThan(JSON.parse(marked), LIMITS.nesting) ? undefined : JSON.parse(marked, revive),
  );
}
