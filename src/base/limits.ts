const MB = 1024 * 1024;

/** Past these, input is refused with the limit's name. */
export const LIMITS = {
  parameters: 200,
  objectives: 8,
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

/** Characters that a log keeps of any text but a candidate's. */
export const LOGGED_TEXT = 16_000;
