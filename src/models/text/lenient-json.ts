import type { Json } from '../../base/json';
import { LIMITS } from '../../base/limits';

/**
 * JSON as models write it: with trailing commas, comments, single quotes, bare keys, Python's constants and
 * raw line breaks. Libraries that repair JSON close whatever was cut off, which would turn half of "128" into
 * a value. This reader closes nothing: it leaves a cut scalar out, and says which containers were left open.
 */
export type JsonReading =
  | { readonly status: 'whole'; readonly value: Json; readonly end: number }
  | { readonly status: 'cut'; readonly value: Json; readonly end: number; readonly open: ReadonlySet<Json> }
  | { readonly status: 'broken'; readonly end: number };

const CONSTANTS = new Map<string, Json>(
  Object.entries({ true: true, True: true, false: false, False: false, null: null, None: null }),
);
const ESCAPES = new Map(
  Object.entries({ n: '\n', t: '\t', r: '\r', b: '\b', f: '\f', '/': '/', '\\': '\\', '"': '"', "'": "'" }),
);
const SPACE = /\s*/y;
const WORD = /[\p{L}\d_$.+-]+/uy;
const NUMBER = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;

/** Reads the object or list that begins at `start`. */
export function readJsonAt(text: string, start: number): JsonReading {
  const reader = new Reader(text, start);
  const value = reader.value(0);
  if (reader.broken || value === undefined) return { status: 'broken', end: reader.position };
  if (reader.open.size > 0) return { status: 'cut', value, end: text.length, open: reader.open };
  return { status: 'whole', value, end: reader.position };
}

class Reader {
  readonly open = new Set<Json>();
  broken = false;

  constructor(
    private readonly text: string,
    public position: number,
  ) {}

  /** Undefined where the text ends inside a scalar, or is broken. */
  value(depth: number): Json | undefined {
    const next = this.peek();
    if (next === '"' || next === "'") return this.string(next);
    if (next !== '{' && next !== '[') return this.constant();
    if (depth >= LIMITS.nesting) {
      this.broken = true;
      return undefined;
    }
    this.position++;
    return next === '{' ? this.object(depth + 1) : this.list(depth + 1);
  }

  private list(depth: number): Json {
    const items: Json[] = [];
    const closed = this.until(']', () => {
      const item = this.value(depth);
      if (item !== undefined) items.push(item);
    });
    if (!closed) this.open.add(items);
    return items;
  }

  private object(depth: number): Json {
    const entries: [string, Json][] = [];
    const closed = this.until('}', () => {
      const next = this.peek();
      const key = next === '"' || next === "'" ? this.string(next) : this.word();
      const item = key !== undefined && this.expect(':') ? this.value(depth) : undefined;
      if (key !== undefined && item !== undefined) entries.push([key, item]);
    });
    const object = Object.fromEntries(entries);
    if (!closed) this.open.add(object);
    return object;
  }

  /** Reads members up to the closing bracket, and says whether it came. */
  private until(bracket: string, member: () => void): boolean {
    while (!this.broken && this.peek() !== undefined) {
      if (this.peek() === bracket) return this.expect(bracket);
      member();
      if (this.peek() !== bracket) this.expect(',');
    }
    return false;
  }

  private expect(mark: string): boolean {
    const next = this.broken ? undefined : this.peek();
    if (next === mark) this.position++;
    else if (next !== undefined) this.broken = true;
    return next === mark;
  }

  private constant(): Json | undefined {
    const word = this.word();
    if (word === undefined) return undefined;
    if (NUMBER.test(word) && Number.isFinite(Number(word))) return Number(word);
    // NaN, 1e999 and a choice without its quotes stay text, for validation to judge.
    return CONSTANTS.has(word) ? CONSTANTS.get(word) : word;
  }

  private word(): string | undefined {
    WORD.lastIndex = this.position;
    const word = WORD.exec(this.text)?.[0];
    if (word === undefined && this.position < this.text.length) this.broken = true;
    this.position += word?.length ?? 0;
    return this.position < this.text.length ? word : undefined;
  }

  private string(quote: string): string | undefined {
    const { text } = this;
    let end = this.position + 1;
    while (end < text.length && text[end] !== quote) end += text[end] === '\\' ? 2 : 1;
    const raw = text.slice(this.position + 1, end);
    this.position = Math.min(text.length, end + 1);
    if (end >= text.length) return undefined;
    // An unknown escape such as \d keeps its backslash, as the regular expression that it is part of needs.
    return raw.replace(/\\(?:u([\da-fA-F]{4})|(.))/gs, (escape, code?: string, letter?: string) =>
      code ? String.fromCharCode(parseInt(code, 16)) : (ESCAPES.get(letter ?? '') ?? escape),
    );
  }

  /** The next character that is neither white space nor part of a comment. */
  private peek(): string | undefined {
    const { text } = this;
    for (;;) {
      const next = text[this.position];
      if (next === undefined || (next > ' ' && next <= '~' && next !== '/')) return next;
      SPACE.lastIndex = this.position;
      this.position += SPACE.exec(text)?.[0].length ?? 0;
      const closer = text.startsWith('//', this.position)
        ? '\n'
        : text.startsWith('/*', this.position)
          ? '*/'
          : null;
      if (!closer) return text[this.position];
      const end = text.indexOf(closer, this.position + 2);
      this.position = end < 0 ? text.length : end + closer.length;
    }
  }
}
