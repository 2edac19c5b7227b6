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

/** Rewrites the ways in which LaTeX and Unicode write numbers as a keyboard would. Footnotes' marks and units' powers go. */
export function withPlainNumbers(text: string): string {
  return text
    .replace(/(?<![\d⁺⁻⁰¹²³⁴-⁹])[⁺⁻⁰¹²³⁴-⁹]+|[₀-₉]/g, '')
    .replace(/[⁺⁻⁰¹²³⁴-⁹]+/g, '^$&')
    .replace(/(?<=\d)(?=[¼-¾⅐-⅞])/g, ' ')
    .replace(/(?<=\d)(?:\{,\}|,\\!|\\,|[\u2009\u202f])(?=\d{3}(?!\d))/g, ',')
    .normalize('NFKC')
    .replace(/[−–]/g, '-')
    .replaceAll('⁄', '/')
    .replace(/\\(?:times|cdot)/g, '×')
    .replace(/\\(?=[$%])/g, '')
    .replace(/(\d?) ?\\[dt]?frac(?:\{(-?)(\d+)\}|(\d))(?:\{(\d+)\}|(\d))/g, plainFraction)
    .replace(/\^\{([-+]?\d+)\}/g, '^$1')
    .replace(/(?<=[\p{L}}])\^-?\d+|(?<=\d ?[ckdm]?m)[23]\b/gu, '');
}

function plainFraction(match: string, ...groups: (string | undefined)[]): string {
  const [whole, minus = '', top, shortTop, bottom, shortBottom] = groups;
  const before = whole ? `${whole} ` : match.startsWith(' ') ? ' ' : '';
  return `${before}${minus}${top ?? shortTop}/${bottom ?? shortBottom}`;
}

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

/** The number that a text gives as its answer: the last in its last `\boxed{}`, or else its last of all. */
export function answerNumberIn(text: string): number | undefined {
  const plain = withPlainNumbers(text);
  const boxed = [...plain.matchAll(/\\boxed\{((?:[^{}]|\{[^{}]*\})*)\}/g)].at(-1)?.[1] ?? '';
  return (numbersIn(boxed).at(-1) ?? numbersIn(plain).at(-1))?.value;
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
