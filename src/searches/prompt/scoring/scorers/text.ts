import { cited, type Grade } from './scorer';

/** Without letter case, runs of spaces, the quotes or emphasis around it, or a full stop after it. */
export function normalised(text: string): string {
  const plain = text.normalize('NFKC').toLowerCase().replace(/[‘’]/g, "'").replace(/\s+/g, ' ').trim();
  let [start, end] = [0, plain.length];
  while (start < end && /["'`*“”« ]/.test(plain.charAt(start))) start++;
  while (end > start && /["'`*“”» .!。]/.test(plain.charAt(end - 1))) end--;
  return plain.slice(start, end) || plain;
}

export function exact(output: string, expected: string): Grade {
  const [got, wanted] = [normalised(output), normalised(expected)];
  if (got === wanted) return { score: 1, feedback: `Right: the answer is ${cited(expected)}.` };
  const padded = hasWords(got, wanted) ? ' The output holds it, but must hold nothing else.' : '';
  return { score: 0, feedback: `Wrong: the answer is ${cited(expected)}.${padded}` };
}

export function contains(output: string, expected: string): Grade {
  return hasWords(normalised(output), normalised(expected))
    ? { score: 1, feedback: `Right: the output holds ${cited(expected)}.` }
    : { score: 0, feedback: `Wrong: the output must hold ${cited(expected)}.` };
}

/** Scripts without spaces have no word to cut into. */
const IN_A_WORD = /^[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\d_]{2}$/u;
/** Two characters on each side of a cut. A comma may as well part the items of a list. */
const IN_A_NUMBER = /\d\.\d/;

/** "no" is not in "know", nor "12" in "120" or "12.5". */
function hasWords(text: string, part: string): boolean {
  const cuts = (at: number): boolean =>
    IN_A_WORD.test(text.charAt(at - 1) + text.charAt(at)) ||
    IN_A_NUMBER.test(text.slice(Math.max(0, at - 2), at + 2));
  for (let at = text.indexOf(part); at >= 0 && part !== ''; at = text.indexOf(part, at + 1)) {
    if (!cuts(at) && !cuts(at + part.length)) return true;
  }
  return false;
}
