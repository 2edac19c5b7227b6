import { asText, isJsonList, type Json } from '../base/json';
import type { ConfigKind, Unquoted } from './kind';
import { digitsLike, numeralIn } from './numbers';
import { switchWordsLike } from './switches';
import { inFilesUnit } from './units';

/** The value that a new one replaces, and whose spelling it takes. */
export interface Slot {
  readonly kind: ConfigKind;
  /** The old value as the file has it, with its quotes. It may be empty. */
  readonly old: string;
  readonly name: string;
  /** The unit that the parameter declares. */
  readonly unit?: string;
  /** As many spaces as there are characters before the value on its line. */
  readonly indent?: string;
}

/** A value's spelling, and whether it stands in the file as it is or is still to be quoted. */
interface Spelling {
  readonly text: string;
  readonly isFinal: boolean;
}

/** A value as the file's own reader will read it, in the old value's spelling, unit and quotes. Throws if it can't be. */
export function writtenValue(value: Json, slot: Slot): string {
  const { text, isFinal } = spellingOf(value, slot);
  return isFinal ? text : slot.kind.quote(text, unquotedIn(slot), slot.old);
}

/** The same without any quotes, for an argument that no shell reads. */
export function spelledValue(value: Json, slot: Slot): string {
  return spellingOf(value, slot).text;
}

function unquotedIn({ kind, old }: Slot): Unquoted {
  return kind.unquote(old) ?? { text: '', quote: '' };
}

function spellingOf(value: Json, slot: Slot): Spelling {
  const { kind } = slot;
  const old = unquotedIn(slot);
  const words = switchWordsLike(old.text);
  // The choice "off" in the place of a bare `on` is a switch, to whichever reader takes that for one.
  if (typeof value === 'string')
    return { text: value, isFinal: old.quote === '' && (words?.includes(value) ?? false) };
  /** A file with types keeps the quotes only if they held a value of the same sort. */
  const isBare = (sameSort: boolean): boolean => old.quote === '' || (!!kind.structure && !sameSort);
  if (typeof value === 'boolean') {
    const pair = words ?? (/^[01]$/.test(old.text) ? ['1', '0'] : undefined);
    return { text: (pair ?? kind.switches)[value ? 0 : 1] ?? '', isFinal: isBare(pair !== undefined) };
  }
  if (typeof value === 'number') {
    const numeral = numeralIn(old.text);
    const scales = (kind.units ?? []).filter(({ settings }) => settings?.test(slot.name) ?? true);
    const { amount, unit } = inFilesUnit(value, { file: numeral?.unit ?? '', parameter: slot.unit }, scales);
    if (unit !== '') return { text: `${amount}${numeral?.gap ?? ''}${unit}`, isFinal: false };
    const digits = digitsLike(amount, numeral?.unit ? '' : numeral?.digits);
    return { text: kind.number?.(digits) ?? digits, isFinal: isBare(numeral !== undefined) };
  }
  const separator = /^[^[{,]+(, ?)/.exec(old.text)?.[1];
  if (kind.structure && !(separator && isJsonList(value)))
    return { text: kind.structure(value, slot.old, slot.indent ?? ''), isFinal: true };
  if (value === null) return { text: /^(?:none|null|nil)$/i.test(old.text) ? old.text : '', isFinal: false };
  if (!isJsonList(value) || old.text.startsWith('[') || value.some((item) => typeof item === 'object'))
    return { text: JSON.stringify(value), isFinal: false };
  const between = separator ?? (/\S \S/.test(old.text) ? ' ' : (kind.separator ?? ','));
  // A reader that takes several words gets each in quotes of its own.
  if (between === kind.separator && value.length > 0) {
    const items = value.map((item) => kind.quote(asText(item), { text: '', quote: '' }));
    return { text: items.join(between), isFinal: true };
  }
  return { text: value.map(asText).join(between), isFinal: false };
}
