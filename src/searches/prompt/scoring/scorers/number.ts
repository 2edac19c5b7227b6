import type { Grade } from './scorer';

/** A hyphen after a letter or a digit, as in "10-12", is no minus. */
const NUMBER =
  /(?:(?<![\p{L}\d)])-[$€£]?)?(?:(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|(?<![\p{L}.])\.\d+)(?:e[-+]?\d+)?/giu;

export function lastNumberIn(text: string): number | undefined {
  const written = text.normalize('NFKC').replaceAll('−', '-').match(NUMBER)?.at(-1);
  return written === undefined ? undefined : Number(written.replace(/[,$€£]/g, ''));
}

export function closeNumber(output: string, expected: string, tolerance = 0): Grade {
  const [got, wanted = NaN] = [lastNumberIn(output), lastNumberIn(expected)];
  if (got !== undefined && Math.abs(got - wanted) <= tolerance + 1e-12 * Math.abs(wanted)) {
    return { score: 1, feedback: `Right: the answer is ${wanted}.` };
  }
  const found = got === undefined ? 'has no number' : `has ${got} as its last number`;
  const working = /\p{L}/u.test(expected.replace(NUMBER, '')) ? `\nThe expected text: ${expected}` : '';
  return { score: 0, feedback: `Wrong: the answer is ${wanted}, and the output ${found}.${working}` };
}
