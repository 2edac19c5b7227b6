import { z } from 'zod';
import type { Entry } from '../../engine/manual';
import type { Waiting } from '../../formats/results';
import { isAmbiguous, markShownBy, valueOf, writtenIn } from '../../formats/table/numbers';
import { draftKey, keepDraft, readDraft } from '../drafts/store';
import { useDraft } from '../drafts/use-draft';

/** What is typed but not yet entered: for each row, a text for each number and then one for a failure. */
export type Typed = Readonly<Record<string, readonly string[]>>;

export interface WaitingRow extends Waiting {
  /** The candidate and the measurement. */
  readonly key: string;
}

export function rowsOf(waiting: readonly Waiting[]): WaitingRow[] {
  return waiting.map((one) => ({ ...one, key: `${one.candidate.id}.${one.measurement}` }));
}

const TYPED = z.record(z.string(), z.array(z.string()));

export function useTyped(run: string): Typed {
  return useDraft(run, 'typed', TYPED)[0] ?? {};
}

export function readTyped(run: string): Typed {
  return TYPED.safeParse(readDraft(draftKey(run, 'typed'))).data ?? {};
}

export function keepTyped(run: string, typed: Typed): void {
  keepDraft(draftKey(run, 'typed'), Object.keys(typed).length > 0 ? typed : undefined);
}

/** The number, or what is wrong with the text. Either decimal mark will do, but 1,234 could be two things. */
export function numberIn(text: string): number | string {
  const written = writtenIn(text.trim());
  if (!written || written.unit) return 'Give a number.';
  if (isAmbiguous(written) && written.digits.includes(','))
    return `Write ${valueOf(written, '.')} or ${valueOf(written, ',')}.`;
  const value = valueOf(written, markShownBy(written) ?? '.');
  return value !== undefined && Number.isFinite(value) ? value : 'Give a number.';
}

/** Null until the row has a failure, or a value for every objective and required number. */
export function entryOf(
  { candidate, measurement }: WaitingRow,
  cells: readonly string[],
  numbers: readonly { readonly name: string }[],
): Entry | null {
  const error = cells[numbers.length]?.trim();
  if (error) return { candidate: candidate.id, measurement, result: { error } };
  const values = numbers.map(({ name }, index) => [name, numberIn(cells[index] ?? '')] as const);
  return values.every(([, value]) => typeof value === 'number')
    ? { candidate: candidate.id, measurement, result: Object.fromEntries(values) }
    : null;
}

/** Spreads cells from a spreadsheet over the rows, from the one in which they are pasted. */
export function withPasted(typed: Typed, rows: readonly WaitingRow[], column: number, text: string): Typed {
  const lines = text
    .replace(/\r?\n$/, '')
    .split(/\r?\n/)
    .slice(0, rows.length);
  const filled = lines.map((line, index) => {
    const key = rows[index]?.key ?? '';
    const pasted = line.split('\t');
    const length = Math.max(typed[key]?.length ?? 0, column + pasted.length);
    return [key, Array.from({ length }, (_, at) => pasted[at - column] ?? typed[key]?.[at] ?? '')] as const;
  });
  return { ...typed, ...Object.fromEntries(filled) };
}
