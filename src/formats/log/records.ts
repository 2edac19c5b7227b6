import { z } from 'zod';
import { isRecord, nestsDeeperThan } from '../../base/json';
import { LIMITS } from '../../base/limits';
import { memoise } from '../../base/memoise';
import { quote } from '../../base/wording';
import { settingsSchemaFor } from '../../engine/settings';
import { describeIssue, faultsOf, formatPath, type Fault } from '../../problem/checking/faults';
import { TOO_DEEP } from '../../problem/checking/parse';
import { envelopeSchema } from '../../run/log/event-table';
import { upgraded } from '../../run/log/versions';
import type { Draft } from '../../run/state/draft';
import type { RunState } from '../../run/state/state';
import { EVENTS, type RunEvent } from '../../searches/events';
import { apply, fold } from '../../searches/fold';
import { searchFor, searchForStored, type AnySearch } from '../../searches/table';

/** An event wraps a config or an artifact in a few levels of its own. */
const EVENT_NESTING = LIMITS.nesting + 8;

/** The schema of each type of event in a run of one search. */
const schemasOf = memoise((search: AnySearch): ReadonlyMap<string, z.ZodType> => {
  const narrower: Readonly<Record<string, z.ZodRawShape>> = {
    'run-created': { problem: search.problemSchema, settings: settingsSchemaFor(search) },
    'settings-changed': { settings: settingsSchemaFor(search) },
    'call-started': { kind: z.enum(Object.keys(search.calls)) },
  };
  return new Map(
    Object.entries(search.events).map(([type, { fields }]) => [
      type,
      envelopeSchema.extend({ ...fields, ...narrower[type] }),
    ]),
  );
});

/** The first record of a log, checked and in today's format. Throws an error that says what is wrong with it. */
export function creationFrom(record: unknown): RunEvent {
  const stored = upgradedRecord(record, noStateYet);
  const search = searchForStored(stored.problem);
  const [fault] = nestsDeeperThan(stored, EVENT_NESTING)
    ? [TOO_DEEP]
    : search.faultsInProblem(stored.problem);
  if (fault) throw errorFor({ ...fault, path: ['problem', ...fault.path] });

  const event = checked(stored, search);
  if (event.type !== 'run-created') throw errorFor({ path: ['type'], message: 'must be "run-created"' });
  if (event.seq !== 0) throw errorFor({ path: ['seq'], message: 'must be 0' });
  return event;
}

/** A later record, checked against its run and in today's format. */
export function eventFrom(record: unknown, stateBefore: RunState): RunEvent {
  const search = searchFor(stateBefore.problem);
  const event = checked(
    upgradedRecord(record, () => stateBefore),
    search,
  );
  const fault = search.events[event.type]?.check?.(event, stateBefore);
  if (fault) throw errorFor(fault);
  return event;
}

/**
 * A whole log in today's format, from records that were checked before they were stored. The log is folded only
 * as far as an upgrade asks for its state.
 */
export function upgradedLog(records: readonly unknown[]): RunEvent[] {
  const events: RunEvent[] = [];
  let draft: Draft | undefined;
  const stateSoFar = (): RunState => {
    draft ??= fold(events.slice(0, 1));
    for (const event of events.slice(draft.seq + 1)) apply(draft, event);
    return draft;
  };
  for (const record of records) events.push(upgradedRecord(record, stateSoFar) as RunEvent);
  return events;
}

function upgradedRecord(record: unknown, stateBefore: () => RunState): Readonly<Record<string, unknown>> {
  if (!isRecord(record)) throw new Error('It is not an event.');
  return upgraded(record, EVENTS, stateBefore);
}

function noStateYet(): never {
  throw new Error('A log must start with a "run-created" event.');
}

function checked(record: Readonly<Record<string, unknown>>, search: AnySearch): RunEvent {
  const type = String(record.type);
  const schema = schemasOf(search).get(type);
  if (!schema) throw new Error(`No event of this run's search has the type ${quote(record.type)}.`);
  if (search.events[type]?.holdsJson && nestsDeeperThan(record, EVENT_NESTING))
    throw new Error(`It nests deeper than the limit of ${LIMITS.nesting} levels.`);

  const { data } = schema.safeParse(record);
  if (data) return data as RunEvent;
  // Parsing with our own wording is slower, so only a record that has failed is parsed that way.
  const [fault] = faultsOf(schema.safeParse(record, { error: describeEventIssue }).error);
  throw errorFor(fault ?? { path: [], message: 'It is not valid.' });
}

const describeEventIssue: typeof describeIssue = (issue) =>
  issue.code === 'invalid_union' ? 'is not one of the known kinds' : describeIssue(issue);

function errorFor({ path, message }: Fault): Error {
  return new Error(path.length > 0 ? `${formatPath(path)}: ${message.replace(/\.$/, '')}.` : message);
}
