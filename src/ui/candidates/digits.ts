import { formatNumber } from '../controls/format';

const MOST_DECIMALS = 7;

const isExactWith = (decimals: number, value: number): boolean =>
  Math.abs(Number(value.toFixed(decimals)) - value) <= 1e-12 * Math.abs(value);

/**
 * Writes a column's numbers with the same decimals, so that their points line up. A typical value of the sample
 * gets so many digits, or fewer if every value is exact with fewer. A value that this would blur gets its own digits.
 * That is one which would keep less than half of them.
 */
export function evenDigits(sample: readonly number[], digits = 4): (value: number) => string {
  const sizes = sample
    .filter((value) => Number.isFinite(value) && value !== 0)
    .map(Math.abs)
    .sort((a, b) => a - b);
  const most = Math.max(0, digits - 1 - Math.floor(Math.log10(sizes[sizes.length >> 1] ?? 1)));
  if (most > MOST_DECIMALS) return formatNumber;
  let decimals = 0;
  while (decimals < most && !sizes.every((size) => isExactWith(decimals, size))) decimals++;
  const format = new Intl.NumberFormat('en-US', {
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals,
  });
  return (value) => {
    const size = Math.abs(value);
    const fits =
      isExactWith(decimals, value) || (decimals === most && size >= 10 ** (digits / 2 - 1 - decimals));
    return fits && size < 1e9 ? format.format(value + 0) : formatNumber(value);
  };
}
