import { isAmbiguous, markShownBy, valueOf, writtenIn } from '../../../formats/table/numbers';
import { asNumber } from '../../../numeric/as-number';

/**
 * The one reader for the page's number fields. Either decimal mark will do, so 2,6 is 2.6. A comma before exactly three
 * digits could also group thousands, so 1,000 is not read at all. Undefined if the text is empty or can't be read.
 */
export function typedNumber(text: string): number | undefined {
  // A comma at the end is a decimal mark whose digits have yet to be typed.
  const plain = asNumber(text.replace(/^(\s*-?\d+),\s*$/, '$1'));
  const written = writtenIn(text.trim());
  if (plain !== undefined || !written || written.unit || isAmbiguous(written)) return plain;
  const value = valueOf(written, markShownBy(written) ?? '.');
  return Number.isFinite(value) ? value : undefined;
}

/** Asks which number is meant, if the text could be either of two. */
export function doubtAbout(text: string): string | null {
  const written = writtenIn(text.trim());
  if (!written || written.unit || !isAmbiguous(written) || typedNumber(text) !== undefined) return null;
  return `Write ${valueOf(written, '.')} or ${valueOf(written, ',')}.`;
}

/** What is wrong with a typed number. An empty field has no fault. */
export function faultInNumber(text: string): string | null {
  if (text.trim() === '' || typedNumber(text) !== undefined) return null;
  return doubtAbout(text) ?? 'Give a number, such as 0.5.';
}
