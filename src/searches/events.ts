import type { EventTable } from '../run/log/event-table';
import type { CommonEvent } from '../run/log/events';
import { SEARCHES, type SearchEvent } from './table';

/** An event of any search. */
export type RunEvent = CommonEvent | SearchEvent;

/** Every type of event. No two searches have a type of the same name. */
export const EVENTS: EventTable = Object.fromEntries(
  Object.values(SEARCHES).flatMap(({ events }) => Object.entries(events)),
);

export function mustSync(event: RunEvent): boolean {
  return EVENTS[event.type]?.mustSync(event) ?? true;
}
