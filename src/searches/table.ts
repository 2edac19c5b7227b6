import { isRecord } from '../base/json';
import type { Search } from '../engine/search';
import type { Problem, StoredProblem } from '../problem/schema';
import type { ParetoEvent } from './pareto/events';
import { paretoSearch } from './pareto/search';
import type { ParetoSteering } from './pareto/steer';
import type { TriedConfig } from './pareto/try-config';
import type { PromptEvent } from './prompt/events';
import type { TriedRow } from './prompt/scoring/try-rows';
import { promptSearch } from './prompt/search';
import type { PromptSteering } from './prompt/steer';

/** The searches, by the `kind` of problem that each takes. A problem that names no kind is for the Pareto search. */
export const SEARCHES = { pareto: paretoSearch, prompt: promptSearch };

export type SearchKind = keyof typeof SEARCHES;
export type SearchEvent = ParetoEvent | PromptEvent;
export type Steering = ParetoSteering | PromptSteering;
export type Tried = TriedConfig | readonly TriedRow[];

export type AnySearch = Search<SearchEvent, Steering, Tried>;

/** The kind of search that a problem asks for, as it was read from a file or a log, checked or not. */
export function searchKindOf(stored: unknown): SearchKind {
  const kind = isRecord(stored) && typeof stored.kind === 'string' ? stored.kind.trim().toLowerCase() : '';
  return Object.hasOwn(SEARCHES, kind) ? (kind as SearchKind) : 'pareto';
}

export function searchFor(problem: Problem): AnySearch {
  return SEARCHES[searchKindOf(problem.original)];
}

export function searchForStored(stored: unknown): AnySearch {
  return SEARCHES[searchKindOf(stored)];
}

/** A problem from the form in which a log holds it. */
export function fromStored(stored: StoredProblem): Problem {
  return searchForStored(stored).problemFrom(stored);
}
