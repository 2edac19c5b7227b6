import type { FailedCandidate, Failure } from './candidate';

/** Failures that differ only in their numbers. */
export interface Cause {
  readonly phase: Failure['phase'];
  /** The message with `#` for each number. */
  readonly pattern: string;
  readonly candidates: readonly FailedCandidate[];
}

/** A number that is not the end of a name such as `fp16` or `x_2`. */
const NUMBER = /(?<![\p{L}\d_.])[-+]?(?:0x[\da-f]+|(?:\d+(?:,\d{3})*(?:\.\d+)*|\.\d+)(?:e[-+]?\d+)?)/giu;

export function maskNumbers(message: string): string {
  return message.replace(NUMBER, '#');
}

/** The Python package puts an exception before its traceback, so the message ends with an indented frame. */
export function endsInTraceback(message: string): boolean {
  return message.includes('Traceback (most recent call last):') && /\n[ \t][^\n]*$/.test(message.trimEnd());
}

/** The one line of a failure's message that says the most. In a program's output, that is the last. */
export function mainLineOf(message: string): string {
  return (
    message
      .trim()
      .split('\n')
      .at(endsInTraceback(message) ? 0 : -1) ?? ''
  );
}

/** A message about an edit without the lines that it quotes, and without the words that lead up to them. */
export function withoutQuotedLines(message: string): string {
  return message.replace(/(?<=\.) [^.\n]*:\n```[^]*/, '');
}

/** Why a candidate failed, for a place that has room for one line. */
export function briefCauseOf({ failure: { message }, refused }: FailedCandidate): string {
  return refused === undefined ? mainLineOf(message) : withoutQuotedLines(message);
}

/** The most common cause comes first, and the earlier one on a tie. */
export function groupByCause(failures: readonly FailedCandidate[]): Cause[] {
  const causes = new Map<string, Cause & { candidates: FailedCandidate[] }>();
  for (const candidate of failures) {
    const { phase, message } = candidate.failure;
    const pattern = maskNumbers(message);
    const key = `${phase} ${pattern}`;
    const cause = causes.get(key) ?? { phase, pattern, candidates: [] };
    cause.candidates.push(candidate);
    causes.set(key, cause);
  }
  return [...causes.values()].sort((a, b) => b.candidates.length - a.candidates.length);
}
