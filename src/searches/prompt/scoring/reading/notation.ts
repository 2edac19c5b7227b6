type Rewrite = (text: string) => string;

const AMOUNT = String.raw`\d+(?:\.\d+)?`;
const ROOT = String.raw`(?:\\sqrt ?\{(${AMOUNT})\}|(?:\\sqrt|√) ?(${AMOUNT})|(?:\bsqrt|√)\((${AMOUNT})\))`;
/** A π with no number beside it is usually a word of the explanation, and is left alone. */
const PI = String.raw`(?<=\d ?)(?:\\pi\b|π)|(?:\\pi\b|π)(?=/\d)`;
const MULTIPLE = new RegExp(String.raw`(?:(?<![\d.])(${AMOUNT}) ?)?(?:${ROOT}|${PI})(?:/([1-9]\d*))?`, 'g');

/** In order, since each expects the ones before it to have run. */
const REWRITES: readonly Rewrite[] = [
  withoutFootnoteMarks,
  withPlainSigns,
  (text) => text.replace(/(?![0-9])\p{Nd}/gu, digitValue),
  withPlainSeparators,
  withPlainFractions,
  (text) => text.replace(MULTIPLE, valueOfMultiple),
  withPlainUnits,
];

/** Rewrites the ways in which LaTeX, Unicode and other languages write numbers as an English keyboard would. */
export function withPlainNumbers(text: string): string {
  return REWRITES.reduce((plain, rewrite) => rewrite(plain), text);
}

/** A raised number is a power only straight after a digit. */
function withoutFootnoteMarks(text: string): string {
  return text.replace(/(?<![\d⁺⁻⁰¹²³⁴-⁹])[⁺⁻⁰¹²³⁴-⁹]+|[₀-₉]/g, '');
}

function withPlainSigns(text: string): string {
  return text
    .replace(/[⁺⁻⁰¹²³⁴-⁹]+/g, '^$&')
    .replace(/(?<=\d)(?=[¼-¾⅐-⅞])/g, ' ')
    .replace(/(?<=\d)(?:\\,|[\u00a0\u2009\u202f])(?=\d{3}(?!\d))/g, '_')
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/[−‐‒–]|[负負](?=\d)/g, '-')
    .replaceAll('⁄', '/')
    .replaceAll('٫', '.')
    .replace(/\\(?:times|cdot)/g, '×')
    .replace(/\\(?=[$%])/g, '')
    .replace(/(?<=\d)(?:\{,\}|,\\!)(?=\d)/g, ',')
    .replace(/\^\{([-+]?\d+)\}/g, '^$1');
}

/** Unicode has the digits of each script in a row, from zero to nine. */
function digitValue(digit: string): string {
  const code = digit.codePointAt(0) ?? 0;
  let before = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(code - before - 1))) before++;
  return String(before % 10);
}

/** Thousands in Indian, Swiss or programmers' groups. Spaces count too, unless the groups look like a list. */
const GROUPED =
  /(?<![\d.,]|\d )(?:\d{1,2}(?:,\d\d)+,\d{3}|\d{1,3}(?:['’_٬]\d{3})+|(?:\d\d?|\d{3}(?= 0))(?: \d{3})+|\d{1,3}(?:\.\d{3}){2,}(?!\.\d)|\d{1,3}\.\d{3}(?=,\d\d?(?![\d.])))(?!\d)/g;
/** A comma that can't stand for thousands, and is not one of a list or of a pair in brackets. */
const DECIMAL_COMMA = /(?<![\d.]|\d, ?)(?<!(?<!\\boxed)[([{]-?)(?:0,\d+|\d+,(?:\d\d?|\d{4,}))(?!\d|[.,]\d)/g;

function withPlainSeparators(text: string): string {
  return text
    .replace(GROUPED, (number) => number.replace(/\D/g, ''))
    .replace(DECIMAL_COMMA, (number) => number.replace(',', '.'));
}

const FRACTION_PART = String.raw` ?(?:\{ ?(-?\d+(?:,\d{3})*(?:\.\d+)?) ?\}|(\d))`;
const LATEX_FRACTION = new RegExp(String.raw`(\d?) ?\\[cdt]?frac${FRACTION_PART}${FRACTION_PART}`, 'g');

function withPlainFractions(text: string): string {
  return text
    .replace(/\\[dt]?frac\{(-?\d* ?(?:\\pi|\\sqrt ?\{\d+\}))\}\{(\d+)\}/g, '$1/$2')
    .replace(LATEX_FRACTION, plainFraction);
}

function plainFraction(match: string, ...groups: (string | undefined)[]): string {
  const [whole, longTop, shortTop, longBottom, shortBottom] = groups;
  const [top = 0, bottom = 0] = [longTop ?? shortTop, longBottom ?? shortBottom].map((part = '') =>
    Number(part.replaceAll(',', '')),
  );
  const before = whole ? `${whole} ` : match.startsWith(' ') ? ' ' : '';
  const isSimple = Number.isInteger(top) && Number.isInteger(bottom) && bottom >= 0;
  return before + (isSimple ? `${top}/${bottom}` : String(top / bottom));
}

function valueOfMultiple(_: string, ...groups: (string | undefined)[]): string {
  const [factor = 1, braced, bare, bracketed, divisor = 1] = groups;
  const radicand = braced ?? bare ?? bracketed;
  return String((Number(factor) * (radicand ? Math.sqrt(Number(radicand)) : Math.PI)) / Number(divisor));
}

/** The units that are often written with no space before them. */
const UNIT = /(?<=\d)(?=(?:[kcmμn]?[mgl]|m?s|min|h|lbs?|oz|ft|mph|px|[kKMGT]i?B|[kMG]?Hz|k?W|m?L)\d?\b)/g;

function withPlainUnits(text: string): string {
  return text.replace(UNIT, ' ').replace(/(?<=[\p{L}}])\^-?\d+|(?<=\d [ckdm]?m)[23]\b/gu, '');
}
