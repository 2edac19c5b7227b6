import { create } from 'zustand';
import { messageOf } from '../../base/wording';
import type { RunState } from '../../run/state/state';
import type { Batch } from '../../worker/api';

/** A run as the page knows it. */
export interface Session {
  /** Null while it loads, and if it can't. */
  readonly state: RunState | null;
  /** Which tab's worker has the run. */
  readonly driver: 'here' | 'elsewhere' | null;
  /** The run goes on in the program that serves this page, with that program's model. */
  readonly inProgram: boolean;
  readonly streaming: Batch['streaming'];
  /** Why the run did not load, or the last command was refused. */
  readonly error: string | null;
  /** What was left out when its log was opened. */
  readonly notice: string | null;
}

const UNKNOWN: Session = {
  state: null,
  driver: null,
  inProgram: false,
  streaming: null,
  error: null,
  notice: null,
};
const useSessions = create<ReadonlyMap<string, Session>>(() => new Map());

export function useSession<Part>(id: string, pick: (session: Session) => Part): Part {
  return useSessions((sessions) => pick(sessions.get(id) ?? UNKNOWN));
}

export function stateOf(id: string): RunState | null {
  return useSessions.getState().get(id)?.state ?? null;
}

/** Null forgets the session. */
export function updateSession(id: string, change: Partial<Session> | null): void {
  const sessions = new Map(useSessions.getState());
  if (change) sessions.set(id, { ...(sessions.get(id) ?? UNKNOWN), ...change });
  else sessions.delete(id);
  useSessions.setState(sessions, true);
}

export function showError(id: string, error: unknown): void {
  updateSession(id, { error: messageOf(error) });
}
