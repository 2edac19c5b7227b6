import { LIMITS } from '../base/limits';
import { lineFinder } from '../base/text';

/** A word, a text in quotes or a mark of Python or TOML. A pair of brackets is one token, which holds others. */
export interface Token {
  readonly text: string;
  readonly start: number;
  end: number;
  readonly inside?: Token[];
}

/** The tokens that `pattern` finds, without the comments. Only line breaks outside all brackets are kept. */
export function tokensIn(source: string, pattern: RegExp): Token[] {
  const top: Token[] = [];
  const open: Token[] = [];
  const broken = (offset: number, cause: string): Error =>
    new Error(`Line ${lineFinder(source)(offset)}: ${cause}.`);
  for (const { 0: text, index: start } of source.matchAll(pattern)) {
    if (text.startsWith('#') || text === '\\\n' || (text === '\n' && open.length > 0)) continue;
    if (text === '"' || text === "'") throw broken(start, 'a text has no closing quote');
    if (/^[)\]}]$/.test(text)) {
      const group = open.pop();
      if (!group) throw broken(start, `this ${text} closes no bracket`);
      group.end = start + 1;
      continue;
    }
    const token = { text, start, end: start + text.length, ...(/^[([{]$/.test(text) && { inside: [] }) };
    (open.at(-1)?.inside ?? top).push(token);
    if (token.inside && open.push(token) > LIMITS.nesting)
      throw broken(start, `brackets are nested deeper than the limit of ${LIMITS.nesting}`);
  }
  const unclosed = open.pop();
  if (unclosed) throw broken(unclosed.start, `this ${unclosed.text} is never closed`);
  return top;
}

/** The runs of tokens between the marks, without the empty ones. */
export function splitAt(tokens: readonly Token[], ...marks: string[]): Token[][] {
  const runs: Token[][] = [[]];
  for (const token of tokens) {
    if (marks.includes(token.text)) runs.push([]);
    else runs.at(-1)?.push(token);
  }
  return runs.filter((run) => run.length > 0);
}

export function spanOf(tokens: readonly Token[]): { start: number; end: number } {
  return { start: tokens[0]?.start ?? 0, end: tokens.at(-1)?.end ?? 0 };
}
