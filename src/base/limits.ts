const MB = 1024 * 1024;

/** Input that exceeds one of these limits is refused, with a message that names the limit. */
export const LIMITS = {
  parameters: 200,
  objectives: 8,
  requirements: 100,
  items: 1000,
  codeBytes: MB,
  beliefs: 50,
  steps: 10_000,
  candidates: 100_000,
  problemBytes: 10 * MB,
  rows: 200_000,
  tableBytes: 100 * MB,
  nesting: 64,
  replyBytes: 4 * MB,
} as const;

export function inMegabytes(bytes: number): string {
  return `${Math.round(bytes / MB).toLocaleString('en-US')} MB`;
}

/** A log keeps this many characters of a text. A candidate's own texts are kept whole. */
export const LOGGED_TEXT = 16_000;
