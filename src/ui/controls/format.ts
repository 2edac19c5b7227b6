const significant = new Intl.NumberFormat('en-US', {
  minimumSignificantDigits: 4,
  maximumSignificantDigits: 4,
});
const whole = new Intl.NumberFormat('en-US', { maximumFractionDigits: 0 });
const compact = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 3 });

/** A measurement, to four digits. Whole numbers keep all of theirs. */
export function formatNumber(value: number): string {
  const size = Math.abs(value);
  if (size >= 1e9 || (size > 0 && size < 1e-4)) return value.toExponential(3).replace('e+', 'e');
  return Number.isInteger(value) || size >= 1000 ? whole.format(value + 0) : significant.format(value);
}

const twoDigits = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 2 });

/** A standard error, to two digits, since it is itself only roughly known. */
export function formatError(error: number): string {
  const isExtreme = error >= 1e9 || (error > 0 && error < 1e-4);
  return isExtreme ? error.toExponential(1).replace('e+', 'e') : twoDigits.format(error);
}

/** 12.3K, where the size matters and the digits don't. */
export function formatCompact(value: number): string {
  return compact.format(value);
}

export function formatDollars(value: number): string {
  if (value > 0 && value < 0.001) return `$${value.toLocaleString('en-US', { maximumSignificantDigits: 2 })}`;
  return `$${value.toFixed(value > 0 && value < 0.1 ? 4 : 2)}`;
}

export function formatDuration(ms: number): string {
  const seconds = Math.round(ms / 1000);
  if (ms > 0 && ms < 95) return `${Math.ceil(ms)} ms`;
  if (ms < 9950) return `${(ms / 1000).toFixed(1)} s`;
  if (seconds < 60) return `${seconds} s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60
    ? `${minutes} min ${seconds % 60} s`
    : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** "+12%", or null where there is nothing to compare with. */
export function formatChange(from: number, to: number): string | null {
  if (from === 0) return null;
  const percent = (100 * (to - from)) / Math.abs(from);
  const digits = Math.abs(percent) < 10 ? 1 : 0;
  return `${percent < 0 ? '−' : '+'}${Math.abs(percent).toLocaleString('en-US', { maximumFractionDigits: digits })}%`;
}

const dateAndTime = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function formatTime(time: number): string {
  return dateAndTime.format(time);
}
