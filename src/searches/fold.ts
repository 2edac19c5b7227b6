import type { Draft } from '../run/state/draft';
import { applyWith, creationIn, foldWith } from '../run/state/fold';
import type { RunEvent } from './events';
import { searchFor, searchForStored } from './table';

/** The state after a log's events. Later events can be applied to it in place. */
export function fold(events: readonly RunEvent[]): Draft {
  return foldWith(searchForStored(creationIn(events).problem), events);
}

export function apply(draft: Draft, event: RunEvent): void {
  applyWith(searchFor(draft.problem), draft, event);
}
