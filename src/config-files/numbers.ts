/** A number as a file spells it, with what follows it. */
export interface Numeral {
  readonly amount: number;
  readonly digits: string;
  /** Any space between the digits and the unit. */
  readonly gap: string;
  readonly unit: string;
}

const NUMERAL = /^(0x[\da-f]+|[-+]?(?:\d+(?:_\d+)*(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?)(?:( ?)([a-z]+|%))?$/i;

export function numeralIn(text: string): Numeral | undefined {
  const [, digits, gap = '', unit = ''] = NUMERAL.exec(text) ?? [];
  const amount = Number(digits?.replaceAll('_', ''));
  return digits !== undefined && Number.isFinite(amount) ? { amount, digits, gap, unit } : undefined;
}

export function isWhole({ digits }: Numeral): boolean {
  return /^(?:0x.*|[-+]?[\d_]+)$/i.test(digits);
}

/** A number in the spelling of the old one: in hexadecimal, in groups, with an exponent or with a decimal point. */
export function digitsLike(amount: number, old = ''): string {
  const whole = Number.isSafeInteger(amount);
  if (/^0x/i.test(old)) {
    const hex = amount.toString(16);
    return whole && amount >= 0 ? `0x${/[A-F]/.test(old) ? hex.toUpperCase() : hex}` : String(amount);
  }
  if (/e/i.test(old) && amount !== 0) return amount.toExponential();
  // A typed reader would otherwise get an integer where it had a float.
  if (whole && /[.e]/i.test(old)) return `${amount}.0`;
  return whole && old.includes('_') ? String(amount).replace(/\B(?=(?:\d{3})+$)/g, '_') : String(amount);
}

/** YAML 1.1 and PostgreSQL take `1.0e-7` for a number, and not `1e-7`. */
export function withPointBeforeExponent(digits: string): string {
  return digits.replace(/^(-?\d)e/, '$1.0e');
}
