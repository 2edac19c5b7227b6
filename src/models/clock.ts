import { isLoopback } from './loopback';

export interface Timers {
  /** Milliseconds since 1970. */
  now(): number;
  /** Returns a function that cancels the timer. */
  after(ms: number, callback: () => void): () => void;
}

/** Time, randomness and the state of the machine, as the retry policy needs them. */
export interface Clock extends Timers {
  /** From 0 up to 1. */
  jitter(): number;
  /** True only if the machine is known to have no network. */
  isOffline(): boolean;
  /** Returns a function that ends the watch, and says whether the machine slept during it. */
  watchForSleep(): () => boolean;
}

/** `setTimeout` fires at once when it is given more than this. */
const LONGEST_TIMER_MS = 0x7fffffff;
const HEARTBEAT_MS = 5000;
/** A heartbeat that is this late means sleep. A busy machine delays one too, but by less. */
const SLEEP_MS = 30_000;

/** Detects sleep by a late heartbeat: timers stand still during sleep, and the wall clock does not. */
export function watchHeartbeat(timers: Timers): () => boolean {
  let lastBeat = timers.now();
  let slept = false;
  let cancel = timers.after(HEARTBEAT_MS, beat);
  const late = (): boolean => timers.now() - lastBeat > HEARTBEAT_MS + SLEEP_MS;
  function beat(): void {
    slept ||= late();
    lastBeat = timers.now();
    cancel = timers.after(HEARTBEAT_MS, beat);
  }
  return () => {
    cancel();
    return slept || late();
  };
}

export const SYSTEM_CLOCK: Clock = {
  now: () => Date.now(),
  after(ms, callback) {
    const timer = setTimeout(callback, Math.min(ms, LONGEST_TIMER_MS));
    return () => clearTimeout(timer);
  },
  jitter: () => Math.random(),
  // Node has no `navigator`, or one without `onLine`.
  isOffline: () => typeof navigator === 'object' && 'onLine' in navigator && !navigator.onLine,
  watchForSleep: () => watchHeartbeat(SYSTEM_CLOCK),
};

type Interfaces = Readonly<Record<string, readonly { address: string; internal: boolean }[] | undefined>>;

/** An interface keeps such an address while it is connected to nothing. */
const LINK_LOCAL = /^(169\.254\.|fe80:)/i;

/**
 * The clock for calls from Node to one address, given `networkInterfaces` of `node:os`. A server on this
 * machine needs no network, so for it the machine is never offline.
 */
export function nodeClock(url: string, networkInterfaces: () => Interfaces): Clock {
  const remote = URL.canParse(url) && !isLoopback(url);
  function hasNetwork(): boolean {
    try {
      const addresses = Object.values(networkInterfaces()).flatMap((list) => list ?? []);
      return addresses.some(({ address, internal }) => !internal && !LINK_LOCAL.test(address));
    } catch {
      // Some sandboxes forbid the question.
      return true;
    }
  }
  return { ...SYSTEM_CLOCK, isOffline: () => remote && !hasNetwork() };
}
