import { z } from 'zod';
import type { Fault } from '../../problem/checking/faults';
import type { Problem } from '../../problem/schema';
import type { RunState } from '../state/state';

/** The fields that every event has. */
export const envelopeSchema = z.object({
  /** Counts from 0, without gaps. */
  seq: z.int(),
  /** Milliseconds since 1970. */
  time: z.number(),
  /** The version of the log format in which the event is written. */
  format: z.int(),
  type: z.string(),
});
export type LoggedEvent = z.infer<typeof envelopeSchema>;

/** An event before the journal has given it its number, time and format. */
export type BodyOf<Event> = Event extends LoggedEvent
  ? Omit<Event, keyof LoggedEvent> & Pick<Event, 'type'>
  : never;

export interface Redactor {
  readonly problem: Problem;
  /** Replaces a text by a hash that can't be turned back. */
  readonly hash: (text: string) => string;
}

/** Gives the fields that an event lacks in the next format. It may ask for the state before the event. */
export type Upgrade = (old: Readonly<Record<string, unknown>>, stateBefore: () => RunState) => object;

/** All that is known about one type of event, apart from what it does to the state. */
export interface EventType<Fields = object, Shape = z.ZodRawShape> {
  readonly fields: Shape;
  /** Whether the run waits until the event is on the disk, because it was paid for or typed by a person. */
  mustSync(event: Fields): boolean;
  /** Gives the fields that a redacted export replaces, or null if a log with this event can't be redacted. */
  redact(event: Fields, redactor: Redactor): Partial<Fields> | null;
  /** Finds a fault that the schema can't see in an event from a file, and that the fold takes for granted. */
  check?(event: Fields, stateBefore: RunState): Fault | null;
  /** The upgrade to each format version that changed this event. */
  readonly upgrades?: Readonly<Record<number, Upgrade>>;
  /**
   * The time since the event before usually counts as time spent running. An event that is written `at rest`
   * can follow a crash, so that time is dropped. One that comes `any time` leaves it to the next event.
   */
  readonly written?: 'at rest' | 'any time';
  /** The event announces paid work, so a run that is pausing stops before it. */
  readonly beginsWork?: true;
  /** The event holds JSON of any shape, so a reader checks its depth first. */
  readonly holdsJson?: true;
}

export function eventType<Shape extends z.ZodRawShape>(
  fields: Shape,
  rules: Omit<EventType<z.infer<z.ZodObject<Shape>>>, 'fields'>,
): EventType<z.infer<z.ZodObject<Shape>>, Shape> {
  return { fields, ...rules };
}

/** The usual values of `mustSync`. */
export const always = (): boolean => true;
export const never = (): boolean => false;

/** The usual values of `redact`. */
export const keepAll = (): object => ({});
export const cannotRedact = (): null => null;

export type EventTable = Readonly<Record<string, EventType>>;

/** The union of a table's events. */
export type EventsIn<Table extends EventTable> = {
  [Type in keyof Table]: LoggedEvent & { type: Type } & (keyof Table[Type]['fields'] extends never
      ? unknown
      : z.infer<z.ZodObject<Table[Type]['fields']>>);
}[keyof Table];
