import { withPlainNumbers } from './notation';

/** A number in a text, and where it stands there. */
export interface FoundNumber {
  readonly value: number;
  readonly start: number;
  readonly end: number;
}

/** A hyphen after a word or a number, as in "10-12", is no minus. Some scripts put no space before a minus. */
const MINUS = String.raw`(?:(?<![\p{L}\d)%-])|(?<=[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hangul}\p{sc=Thai}])(?<!\d\p{L}))-[$€£¥]?`;
/** Neither a date such as 1/2/2024 nor a pair of years is a fraction. */
const FRACTION = String.raw`(?<![\d/.])(?!\d{4}/\d{4})(?:(?<whole>\d+) (?=\d/|\d\d/\d\d))?(?<top>\d+)/(?<bottom>[1-9]\d*)(?!\d|[/.,]\d)`;
const DECIMAL = String.raw`(?<digits>(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|(?<![\p{L}.])\.\d+)`;
const EXPONENT = String.raw`(?:e| ?[×x*·] ?10\^)(?<tens>[-+]?\d+)|\^(?<power>-?\d+)`;
const NUMBER = new RegExp(`(?<minus>${MINUS})?(?:${FRACTION}|${DECIMAL}(?:${EXPONENT})?)`, 'giu');

/** The numbers of a text that has been through `withPlainNumbers`. */
export function numbersIn(plain: string): FoundNumber[] {
  return Array.from(plain.matchAll(NUMBER), ({ 0: written, index, groups = {} }) => {
    const { minus, whole = 0, top, bottom, digits, tens = 0, power = 1 } = groups;
    const size = digits
      ? raised(Number(`${digits.replaceAll(',', '')}e${tens}`), Number(power))
      : Number(whole) + Number(top) / Number(bottom);
    return { value: minus ? -size : size, start: index, end: index + written.length };
  });
}

/** Multiplies step by step, since JavaScript engines round `**` differently. */
function raised(base: number, power: number): number {
  let product = 1;
  for (let left = Math.min(Math.abs(power), 1100); left > 0; left--) product *= base;
  return power < 0 ? 1 / product : product;
}

/** The number that a text gives as its answer, and the factor of a word such as "million" after it. */
export interface AnswerNumber {
  readonly value: number;
  readonly scale: number;
}

const SCALES: readonly (readonly [RegExp, number])[] = [
  [/^ ?(?:%|per ?cent\b)/i, 0.01],
  [/^(?: thousand|k)\b/i, 1e3],
  [/^ ?[万萬]/, 1e4],
  [/^ million\b/i, 1e6],
  [/^ ?[亿億]/, 1e8],
  [/^ billion\b/i, 1e9],
  [/^ trillion\b/i, 1e12],
];

const MARKED_ANSWER = /\\(?:boxed|fbox) ?\{((?:[^{}]|\{[^{}]*\})*)\}|<answer>([^<]*)<\/answer>/gi;
/** The end of a name that goes on with digits, as CO2 and GPT-4 do. A currency's code is no such name. */
const START_OF_A_NAME = /(?<!\p{L})(?!(?:Rs|RM|R|USD|EUR|GBP|CHF)$)(?:[A-Za-z]+(?:_\{?)?|[A-Z]{2,}-)$/u;
/** A source's number in square brackets, after the number or the sentence that it supports. */
const CITATION = /(?<=[\d.%] ?|\d (?!is\b)\p{L}{1,12} ?|\d\])\[\d{1,3}\]|\[\^\d+\]/gu;

/** The last number in the text's last `\boxed{}` or `<answer>`, or else its last of all. */
export function answerNumberIn(text: string): AnswerNumber | undefined {
  const plain = withPlainNumbers(text);
  const [, boxed, tagged] = [...plain.matchAll(MARKED_ANSWER)].at(-1) ?? [];
  return (
    lastNumberIn(boxed ?? tagged ?? '') ?? lastNumberIn(plain.replace(CITATION, '')) ?? lastNumberIn(plain)
  );
}

/** The digits of a name count only if the text has no other number. */
function lastNumberIn(plain: string): AnswerNumber | undefined {
  const numbers = numbersIn(plain);
  const isFree = ({ start }: FoundNumber): boolean =>
    !START_OF_A_NAME.test(plain.slice(Math.max(0, start - 20), start));
  const last = numbers.findLast(isFree) ?? numbers.at(-1);
  const after = plain.slice(last?.end);
  return last && { value: last.value, scale: SCALES.find(([word]) => word.test(after))?.[1] ?? 1 };
}

/** The value of a text that is one number and nothing else. A code such as "007", or a long id, is no number. */
export function soleNumberIn(text: string): number | undefined {
  const plain = withPlainNumbers(text)
    .trim()
    .replace(/^\+|\.$/g, '');
  const [first] = numbersIn(plain);
  const isWhole = first?.start === 0 && first.end === plain.length;
  return isWhole && Number.isFinite(first.value) && !/^0\d|\d{16}/.test(plain) ? first.value : undefined;
}
