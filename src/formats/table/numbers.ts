import type { DecimalMark } from './table';

/** A number as people write it, before it is known which of its marks is the decimal one. */
export interface WrittenNumber {
  readonly negative: boolean;
  /** Digits with any marks between them, and any exponent. */
  readonly digits: string;
  /** What stands before or after it, such as `$`, `%` or `ms`. */
  readonly unit: string;
}

const SHAPE =
  /^([-+]?)\s?([$€£¥]?)\s?(-?)((?:\d[\d.,' ]*)?[.,]?\d+\.?(?:e[-+]?\d+)?)(-?)\s?(%|[$€£¥]|[\p{L}°][\p{L}°/]{0,11})?$/iu;

const NOTATIONS: Readonly<Record<DecimalMark, RegExp>> = {
  '.': /^(?:\d*|[1-9]\d{0,2}(?:[,' ]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d*)?(?:e[-+]?\d+)?$/i,
  ',': /^(?:\d*|[1-9]\d{0,2}(?:[.' ]\d{3})+)(?:,\d+)?(?:e[-+]?\d+)?$/i,
};

export function writtenIn(cell: string): WrittenNumber | null {
  if (cell.length > 64) return null;
  if (/^\d+(?:\.\d+)?$/.test(cell)) return { negative: false, digits: cell, unit: '' };
  const text = cell.normalize('NFKC').trim().replace(/[−–‑]/g, '-').replaceAll('’', "'");
  const bracketed = /^\((.*)\)$/.exec(text)?.[1];
  const [, sign, before = '', inner, digits, trailing, after = ''] = SHAPE.exec(bracketed ?? text) ?? [];
  if (digits === undefined || !Object.values(NOTATIONS).some((notation) => notation.test(digits)))
    return null;
  return {
    negative: bracketed !== undefined || [sign, inner, trailing].includes('-'),
    digits,
    unit: before + after,
  };
}

export function looksNumeric(cell: string): boolean {
  const unit = writtenIn(cell)?.unit;
  return unit !== undefined && !/\p{L}/u.test(unit);
}

/** Returns the number's value with this decimal mark, or undefined if its digits don't allow that mark. */
export function valueOf({ negative, digits }: WrittenNumber, mark: DecimalMark): number | undefined {
  if (!NOTATIONS[mark].test(digits)) return undefined;
  const plain = mark === '.' ? digits.replace(/[,' ]/g, '') : digits.replace(/[.' ]/g, '').replace(',', '.');
  return (negative ? -Number(plain) : Number(plain)) + 0;
}

/** The one decimal mark with which it can be read, if there is only one. */
export function markShownBy({ digits }: WrittenNumber): DecimalMark | undefined {
  const [point, comma] = [NOTATIONS['.'].test(digits), NOTATIONS[','].test(digits)];
  return point === comma ? undefined : point ? '.' : ',';
}

/** Whether the value depends on the decimal mark, as that of 1,234 does. */
export function isAmbiguous(written: WrittenNumber): boolean {
  return /[.,]/.test(written.digits) && markShownBy(written) === undefined;
}
