import { unitOf, type Quantity } from '../../../formats/table/columns';
import { conversion } from '../../../formats/table/notation/units';
import { isAmbiguous, valueOf, writtenIn, type WrittenNumber } from '../../../formats/table/numbers';
import { doubtAbout, typedNumber } from './typed-number';

/** A typed amount in its quantity's unit, or what is wrong with it. An empty field has neither. */
export interface TypedQuantity {
  readonly value?: number;
  /** The value with its unit, if it was converted. */
  readonly hint?: string;
  readonly error?: string;
}

/** Reads a result or a limit, which may have a unit of its own, as `1.5 s` has for a latency in ms. */
export function typedQuantity(typed: string, quantity: Quantity, language?: string): TypedQuantity {
  const text = typed.trim();
  if (text === '') return {};
  const [written, unit] = [writtenIn(text), unitOf(quantity)];
  const convert = written?.unit && unit ? conversion(written.unit, unit) : undefined;
  if (written?.unit && !convert) return { error: unit ? `Give it in ${unit}.` : 'Give a number.' };
  const read =
    written && isAmbiguous(written) && hasDecimalComma(language)
      ? withDecimalComma(written)
      : withEitherMark(written?.unit ? `${written.negative ? '-' : ''}${written.digits}` : text);
  if (read.value === undefined) return read;
  const value = convert?.(read.value) ?? read.value;
  return { value, ...(value !== read.value && { hint: `${value} ${unit}` }) };
}

function withEitherMark(digits: string): TypedQuantity {
  const value = typedNumber(digits);
  return value === undefined ? { error: doubtAbout(digits) ?? 'Give a number.' } : { value };
}

/** To a person who writes decimal commas, 1,050 is clear, and 1.050 is the number that could be either of two. */
function withDecimalComma(written: WrittenNumber): TypedQuantity {
  const value = valueOf(written, ',');
  if (written.digits.includes(',')) return { value };
  return { error: `Write ${value} or ${String(valueOf(written, '.')).replace('.', ',')}.` };
}

/** Without a language, it is the browser's own. */
function hasDecimalComma(language: string | undefined): boolean {
  return (0.5).toLocaleString(language).includes(',');
}
