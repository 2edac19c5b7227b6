import { asText, isJsonList } from '../../../../base/json';
import { parseJson } from '../../../../base/parse-json';
import { withPlainNumbers } from './notation';
import { numbersIn, soleNumberIn } from './numbers';

/** Without letter case, invisible characters, runs of spaces, the quotes or emphasis around it, or a full stop after it. */
export function normalised(text: string): string {
  const plain = withoutCase(text.normalize('NFKC'))
    .replace(/[\u00ad\u200b\u200e\u200f\u2060]/g, '')
    .replace(/\*\*(\p{L}[^*]*)\*\*/gu, '$1')
    .replace(/[‐–]/g, '-')
    .replace(/[‘’]/g, "'")
    .replace(/\s+/g, ' ')
    .trim();
  let [start, end] = [0, plain.length];
  while (start < end && /["'`*“”„«「『 ]/.test(plain.charAt(start))) start++;
  while (end > start && /["'`*“”»」』 .!。]/.test(plain.charAt(end - 1))) end--;
  return plain.slice(start, end) || plain;
}

/** Going through the capitals also makes "ß" equal to "SS". Turkish "İ" would leave a dot of its own behind. */
function withoutCase(text: string): string {
  return text.replaceAll('İ', 'I').toUpperCase().toLowerCase().normalize();
}

/** The answers that an expected cell accepts: each item of a list of texts or numbers, or else the cell. */
export function answersIn(expected: string): string[] {
  const list = expected.trimStart().startsWith('[')
    ? (parseJson(expected) ?? pythonTextsIn(expected))
    : undefined;
  const answers = isJsonList(list) && list.every((item) => typeof item !== 'object') ? list.map(asText) : [];
  const filled = answers.filter((answer) => answer.trim() !== '');
  return filled.length > 0 ? filled : [expected];
}

const QUOTED = /'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"/g;

/** The texts of a list as pandas writes it into a cell: in either kind of quotes, and with or without commas. */
function pythonTextsIn(list: string): string[] | undefined {
  if (!/^\s*\[[\s,]*\]\s*$/.test(list.replace(QUOTED, ''))) return undefined;
  return list.match(QUOTED)?.map((text) => text.slice(1, -1).replace(/\\(['"\\])/g, '$1'));
}

/** Scripts without spaces have no word to cut into. */
const IN_A_WORD = /^[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\d_]{2}$/u;
/** Two characters on each side of a cut. This also keeps a version such as 1.2.3 whole. */
const AT_A_POINT = /\d\.\d/;

/** A letter that is no part of a word, or of such as "it's", "e.g.", "°C", "C++" and "X-ray". */
const LONE_LETTER =
  /(?<![\p{sc=Latin}\d_°]|\p{sc=Latin}['’.])[a-z](?![\p{sc=Latin}\d_#]|\+\+|['’.]\p{sc=Latin}|-\p{sc=Latin}{2})/giu;
/** The article "a" and the pronoun "I", unless the next word shows that an option is meant. */
const ENGLISH_WORD =
  /(?:\b[aI]|(?<=(?:^|[.!?\n]|\b[B-Z](?:[):]| [-–—]))[ *"]{0,4})A)(?= (?!(?:is|and|or|as|because|since|seems|fits)\b)[*"$€£]*[a-z\d])/g;

/** The letters that stand alone in a text, as the options of a question do, in capitals. */
export function lettersIn(text: string): string[] {
  const letters =
    text.normalize('NFKC').replaceAll('N/A', '').replace(ENGLISH_WORD, '').match(LONE_LETTER) ?? [];
  return letters.map((letter) => letter.toUpperCase());
}

/** The numbers that a text holds apart from any word, so not the 12 of "B12". */
export function loneNumbersIn(text: string): number[] {
  const plain = withPlainNumbers(text);
  return numbersIn(plain).flatMap(({ value, start, end }) =>
    cutsWord(plain, start) || cutsWord(plain, end) ? [] : value,
  );
}

export function kindOfAnswer(answer: string): 'letter' | 'number' | 'words' {
  if (/^[a-z]$/.test(normalised(answer))) return 'letter';
  return soleNumberIn(answer) === undefined ? 'words' : 'number';
}

/** Whether a text holds an answer. "no" is not in "know", 8 is not in "-8", and the option A is not in "a tie". */
export function holds(text: string, answer: string): boolean {
  switch (kindOfAnswer(answer)) {
    case 'letter':
      return lettersIn(text).includes(normalised(answer).toUpperCase());
    case 'number':
      return loneNumbersIn(withoutOtherVersions(text, answer)).includes(soleNumberIn(answer) ?? NaN);
    case 'words':
      return holdsWords(normalised(text), normalised(answer));
  }
}

/** Two numbers with a point between them, after a word and a space. */
const AFTER_A_WORD = /(?<![\p{L}\d])(\p{L}[\p{L}+#]{0,30}) \**(\d+\.\d+)(?![\d%]|\.\d)/gu;
/** A word with a capital is taken for a product's name, and so are a few without. */
const NAME = /\p{Lu}|^(?:versions?|release|section|chapter|python|ruby|php|node|ubuntu)$/u;
/** Words that begin a sentence before an amount, and currencies. */
const BEFORE_AN_AMOUNT =
  /^(?:about|almost|answer|approximately|around|at|costs?|exactly|is|just|nearly|only|over|price|result|roughly|so|sum|then|therefore|thus|total|under|usd|eur|gbp|chf|cad|aud|inr|cny|rs)$/i;

/** A version is told by its spelling, so "Python 3.10" is taken out where the answer is 3.1. "$3.10" stays. */
function withoutOtherVersions(text: string, answer: string): string {
  const wanted = normalised(answer);
  if (!/^\d+\.\d+$/.test(wanted)) return text;
  return text.replace(AFTER_A_WORD, (whole, word: string, digits: string) =>
    digits !== wanted && NAME.test(word) && !BEFORE_AN_AMOUNT.test(word) ? word : whole,
  );
}

function holdsWords(text: string, part: string): boolean {
  const numbers = numbersIn(text);
  const cuts = (at: number): boolean =>
    cutsWord(text, at) || numbers.some(({ start, end }) => start < at && at < end);
  for (let at = text.indexOf(part); at >= 0 && part !== ''; at = text.indexOf(part, at + 1)) {
    const isNegated = /\bnon-$/.test(text.slice(Math.max(0, at - 5), at));
    if (!cuts(at) && !cuts(at + part.length) && !isNegated) return true;
  }
  return false;
}

function cutsWord(text: string, at: number): boolean {
  return (
    IN_A_WORD.test(text.charAt(at - 1) + text.charAt(at)) ||
    AT_A_POINT.test(text.slice(Math.max(0, at - 2), at + 2))
  );
}
