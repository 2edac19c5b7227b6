import Papa from 'papaparse';
import { z } from 'zod';
import type { Entry } from '../../engine/manual';
import { waitingIn, type Waiting } from '../../formats/results';
import type { Quantity } from '../../formats/table/columns';
import { isNoError, WENT_WRONG } from '../../formats/table/notation/marks';
import { describeOther, isBound } from '../../formats/table/quantities';
import { faultsIn } from '../../problem/config';
import type { Problem } from '../../problem/schema';
import { decidingNames } from '../../run/noise/state';
import { candidateById } from '../../run/state/candidates';
import type { RunState } from '../../run/state/state';
import { typedQuantity, type TypedQuantity } from '../controls/text/typed-quantity';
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

/** A person may have measured a candidate before a narrowing dropped it, so a row in which they typed stays. */
export function droppedButTyped(state: RunState, typed: Typed): Waiting[] {
  return Object.entries(typed).flatMap(([key, cells]) => {
    const [id = 0, measurement = 0] = key.split('.').map(Number);
    const candidate = candidateById(state, id);
    const stays = candidate?.status === 'dropped' && candidate.outside === undefined && cells.some(Boolean);
    return stays ? { candidate, measurement } : [];
  });
}

/** The candidates whose typed results a revision could lose, by withdrawing them or by changing the fields. */
export function typedAtRisk(state: RunState, typed: Typed, revised: Problem): number[] {
  const termsOf = (problem: Problem): string => JSON.stringify([decidingNames(problem), problem.constraints]);
  const touchesAll = termsOf(revised) !== termsOf(state.problem);
  const ids = rowsOf([...waitingIn(state), ...droppedButTyped(state, typed)])
    .filter(({ key }) => typed[key]?.some((cell) => cell.trim() !== ''))
    .filter(({ candidate }) => touchesAll || faultsIn(revised.parameters, candidate.config).length > 0)
    .map(({ candidate }) => candidate.id);
  return [...new Set(ids)];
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

/** What a result's field holds: a value in the quantity's unit, a failure, or neither, with what to tell the person. */
interface Reading extends TypedQuantity {
  readonly failure?: string;
}

export function readingOf(typed: string, quantity: Quantity): Reading {
  const text = typed.trim();
  if (isBound(text) || WENT_WRONG.test(text) || /^#[\w/]+[!?]$/.test(text))
    return { failure: describeOther(quantity.name, text), hint: 'Counts as a failure.' };
  return typedQuantity(text, quantity);
}

/** A remark in the field for a failure would silently void the row's numbers. */
export function readingOfFailure(typed: string): Reading {
  return isNoError(typed.trim()) ? {} : { hint: 'Counts as a failure.' };
}

/** Null until the row has a failure, or a value for every objective and required number. */
export function entryOf(
  { candidate, measurement }: WaitingRow,
  cells: readonly string[],
  numbers: readonly Quantity[],
): Entry | null {
  const stated = cells[numbers.length]?.trim() ?? '';
  const readings = numbers.map((one, index) => ({ name: one.name, ...readingOf(cells[index] ?? '', one) }));
  const error = isNoError(stated) ? readings.find(({ failure }) => failure)?.failure : stated;
  if (error) return { candidate: candidate.id, measurement, result: { error } };
  const result = Object.fromEntries(readings.map(({ name, value }) => [name, value]));
  return readings.every(({ value }) => value !== undefined)
    ? { candidate: candidate.id, measurement, result }
    : null;
}

/** Spreads cells from a spreadsheet over the rows, from the one in which they are pasted. */
export function withPasted(typed: Typed, rows: readonly WaitingRow[], column: number, text: string): Typed {
  // A spreadsheet puts a cell of several lines in quotes, and leaves other quotes as they are.
  const plain = text.replace(/\r\n?/g, '\n').replace(/\n$/, '');
  const { data, errors } = Papa.parse<string[]>(plain, { delimiter: '\t', newline: '\n' });
  const lines = errors.length > 0 ? plain.split('\n').map((line) => line.split('\t')) : data;
  const filled = lines.slice(0, rows.length).map((cells, index) => {
    const key = rows[index]?.key ?? '';
    const pasted = cells.map((cell) => cell.replaceAll('\n', ' '));
    const length = Math.max(typed[key]?.length ?? 0, column + pasted.length);
    return [key, Array.from({ length }, (_, at) => pasted[at - column] ?? typed[key]?.[at] ?? '')] as const;
  });
  return { ...typed, ...Object.fromEntries(filled) };
}
