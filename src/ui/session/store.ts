import { create } from 'zustand';
import type { RunState } from '../../run/state';
import type { Batch } from '../../worker/api';

/** A run as the page knows it. */
export interface Session {
  readonly state: RunState;
  readonly streaming: Batch['streaming'];
  /** Why the last command was refused. */
  readonly error: string | null;
}

export const useSessions = create<Readonly<Record<string, Session>>>(() => ({}));

export function updateSession(id: string, change: Partial<Session>): void {
  useSessions.setState((sessions) => (sessions[id] ? { [id]: { ...sessions[id], ...change } } : {}));
}
