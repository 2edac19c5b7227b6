import type { CallFailure, CallPrice, Digest, Reply, Reservation, Retry } from '../../models/call';
import type { Needs } from '../../models/thinking';

/** One call to a model, with all its attempts. */
export interface Call {
  readonly id: number;
  readonly key: string;
  /** One of the kinds of call that the run's search makes. */
  readonly kind: string;
  readonly generation: number;
  readonly round: number;
  readonly provider: string;
  readonly model: string;
  readonly system: string;
  readonly prompt: string;
  /** A call that has a digest may have been logged without the two texts above. */
  readonly digest?: Digest;
  readonly reserved: Reservation;
  readonly price: CallPrice | null;
  readonly startedAt: number;
  readonly endedAt: number | null;
  readonly retries: readonly (Retry & { readonly time: number })[];
  readonly status: 'calling' | 'answered' | 'failed' | 'interrupted';
  readonly reply: Reply | null;
  readonly failure: { readonly reason: CallFailure; readonly message: string } | null;
}

/** What counts against the ceilings: the usage as reported or estimated, or the reservation where there is neither. */
export interface Charge {
  readonly tokens: number;
  readonly costUsd: number;
}

export interface CallState {
  /** The call with id n is at index n - 1. */
  readonly calls: readonly Call[];
  /** The id of the latest call for each key. */
  readonly callsByKey: ReadonlyMap<string, number>;
  readonly charged: Charge;
  /** What each model has shown that it needs, by its name. */
  readonly needs: ReadonlyMap<string, Needs>;
}

export const NO_CALLS: CallState = {
  calls: [],
  callsByKey: new Map(),
  charged: { tokens: 0, costUsd: 0 },
  needs: new Map(),
};
