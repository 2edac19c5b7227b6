import type { Json } from '../../../base/json';
import { LIMITS } from '../../../base/limits';

const TOKEN = /'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|[()[\]{},:]|[^()[\]{},:'"]+|./gs;
const CLOSERS: Readonly<Record<string, string>> = { '(': ')', '[': ']', '{': '}' };
const CONSTANTS = new Map<string, Json>([
  ['None', null],
  ['True', true],
  ['False', false],
  ['null', null],
  ['true', true],
  ['false', false],
]);

/**
 * Reads a value as Python prints it. Nothing is run: an object such as `StandardScaler()` stays its text, and so do
 * `nan` and `inf`. A tuple becomes a list.
 */
export function parsePython(text: string, depth = 0): Json {
  const whole = text.trim();
  const [, scalar] = /^np\.(?:float|u?int|str_|bool)\d*\((.*)\)$/s.exec(whole) ?? [];
  const bare = scalar ?? whole.replace(/^np\.(True|False)_$/, '$1');
  if (CONSTANTS.has(bare)) return CONSTANTS.get(bare) ?? null;
  if (/^-?\d+(?:\.\d*)?(?:e[+-]?\d+)?$/i.test(bare)) {
    const isExact = /\D/.test(bare.slice(1)) ? Number.isFinite : Number.isSafeInteger;
    return isExact(Number(bare)) ? Number(bare) : bare;
  }
  if (/^(['"]).*\1$/s.test(bare)) return unescaped(bare.slice(1, -1));
  if (CLOSERS[bare.charAt(0)] !== bare.at(-1) || bare === '' || depth >= LIMITS.nesting) return bare;
  const items = split(bare.slice(1, -1), ',').filter((item) => item.trim() !== '');
  if (!bare.startsWith('{')) return items.map((item) => parsePython(item, depth + 1));
  const pairs = items.map((item) => split(item, ':'));
  if (pairs.some((pair) => pair.length < 2)) return bare;
  return Object.fromEntries(
    pairs.map(([key = '', ...value]) => [
      unescaped(key.trim().replace(/^(['"])(.*)\1$/s, '$2')),
      parsePython(value.join(':'), depth + 1),
    ]),
  );
}

/** Splits at each mark that is in no brackets and no quotes. */
function split(text: string, mark: string): string[] {
  const parts: string[] = [];
  let [part, open] = ['', 0];
  for (const [token] of text.matchAll(TOKEN)) {
    open += '([{'.includes(token) ? 1 : ')]}'.includes(token) ? -1 : 0;
    const ends = token === mark && open === 0;
    if (ends) parts.push(part);
    part = ends ? '' : part + token;
  }
  return [...parts, part];
}

function unescaped(text: string): string {
  const escapes: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t' };
  return text.replace(/\\(x[\da-f]{2}|u[\da-f]{4}|.)/gs, (_, code: string) =>
    code.length > 1 ? String.fromCharCode(parseInt(code.slice(1), 16)) : (escapes[code] ?? code),
  );
}
