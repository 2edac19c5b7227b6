import { own } from '../../base/json';
import type { RunState } from '../state/state';
import type { EventTable } from './event-table';

/**
 * The version of the log format that is written today. To change an event, raise it, and give the event's
 * entry an upgrade to the new version. Every older version stays readable.
 */
export const FORMAT_VERSION = 2;

/** The log was written by a later Paretoscope. */
export class NewerFormat extends Error {
  constructor(format: number) {
    super(
      `The log has format version ${format}, and this Paretoscope reads up to version ${FORMAT_VERSION}. It is untouched. Open it with a newer Paretoscope.`,
    );
  }
}

/**
 * A stored record in today's format. A log is only ever appended to, so one that has been continued holds
 * records of several versions. Each names its own, except in version 1.
 */
export function upgraded(
  record: Readonly<Record<string, unknown>>,
  table: EventTable,
  stateBefore: () => RunState,
): Readonly<Record<string, unknown>> {
  const { format = 1, type } = record;
  if (format === FORMAT_VERSION) return record;
  if (typeof format !== 'number' || !Number.isInteger(format) || format < 1)
    throw new Error('format: must be a whole number, from 1.');
  if (format > FORMAT_VERSION) throw new NewerFormat(format);

  const added = own(table, String(type))?.upgrades?.[format + 1]?.(record, stateBefore);
  return upgraded({ ...record, ...added, format: format + 1 }, table, stateBefore);
}
