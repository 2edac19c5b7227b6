/** Time and chance, as the retry policy needs them. */
export interface Clock {
  /** Milliseconds since 1970. */
  now(): number;
  /** Returns a function that cancels the timer. */
  after(ms: number, callback: () => void): () => void;
  /** From 0 up to 1. */
  jitter(): number;
}

/** A longer timer fires at once. */
const LONGEST_TIMER_MS = 0x7fffffff;

export const SYSTEM_CLOCK: Clock = {
  now: () => Date.now(),
  after(ms, callback) {
    const timer = setTimeout(callback, Math.min(ms, LONGEST_TIMER_MS));
    return () => clearTimeout(timer);
  },
  jitter: () => Math.random(),
};
