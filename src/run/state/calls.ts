import type { CallFailure, CallKind, Digest, Price, Reply, Reservation, Retry } from '../../models/call';

export interface Call {
  readonly id: number;
  readonly key: string;
  readonly kind: CallKind;
  readonly generation: number;
  readonly round: number;
  readonly provider: string;
  readonly model: string;
  readonly system: string;
  readonly prompt: string;
  /** With it, the two texts above may have been left out. */
  readonly digest?: Digest;
  readonly reserved: Reservation;
  readonly price: Price | null;
  readonly startedAt: number;
  readonly endedAt: number | null;
  readonly retries: readonly (Retry & { readonly time: number })[];
  readonly status: 'calling' | 'answered' | 'failed' | 'interrupted';
  readonly reply: Reply | null;
  readonly failure: { readonly reason: CallFailure; readonly message: string } | null;
}

export interface Charge {
  readonly tokens: number;
  readonly costUsd: number;
}
