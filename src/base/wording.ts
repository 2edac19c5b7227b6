import { distance } from 'fastest-levenshtein';

/** At most `limit` characters, with an ellipsis where some were cut. */
export function shorten(text: string, limit: number): string {
  return text.length <= limit ? text : `${text.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** A value as a message shows it. */
export function quote(value: unknown): string {
  if (value === undefined) return 'nothing';
  return typeof value === 'number' ? String(value) : shorten(JSON.stringify(value), 60);
}

/** Some values for a message: all of a short list, and the start of a long one. */
export function listOf(values: readonly unknown[], limit = 20): string {
  const rest = values.length > limit ? ` and ${values.length - limit} more` : '';
  return values.slice(0, limit).map(quote).join(', ') + rest;
}

/** Such as "candidate 3" or "candidates 3, 4". */
export function namedCandidates(ids: readonly number[], limit?: number): string {
  return `${ids.length === 1 ? 'candidate' : 'candidates'} ${listOf(ids, limit)}`;
}

/** The known word that is fewest edits away. */
export function nearest(word: string, known: readonly string[]): string | undefined {
  const edits = known.map((other) => distance(word.slice(0, 200).toLowerCase(), other.toLowerCase()));
  return known[edits.indexOf(Math.min(...edits))];
}

/** A count with its noun, such as "1 call" or "2 calls". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;
}

/** A number with few enough digits to read. Whole numbers keep all of theirs. */
export function rounded(value: number, digits = 4): number {
  const whole = Math.round(value);
  return String(Math.abs(whole)).length > digits && Math.abs(value) < 1e9
    ? whole
    : Number(value.toPrecision(digits));
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The text as a block that stands out from the lines around it. */
export function indented(text: string): string {
  return text.trimEnd().replace(/^/gm, '    ');
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
