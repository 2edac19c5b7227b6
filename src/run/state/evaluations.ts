/** One finished evaluation on the run's timeline. */
export interface Span {
  readonly candidate: number;
  /** In time spent running, and on the clock. */
  readonly endMs: number;
  readonly time: number;
  readonly durationMs: number;
  readonly worker: string | null;
}
