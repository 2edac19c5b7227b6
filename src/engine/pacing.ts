import pLimit from 'p-limit';
import { inFlightFor } from '../evaluators/evaluator';
import { factsOf } from '../problem/evaluators/kinds';
import type { Problem } from '../problem/schema';
import type { Candidate } from '../run/candidate';
import type { Settings } from '../run/settings/settings';
import type { Context } from './context';
import { evaluateAll, measureSeries, seriesOf } from './evaluate';

/** When the loop waits for evaluations. */
export interface Pacing {
  /** Has these candidates measured, now or in the background. */
  measure(candidates: readonly Candidate[]): Promise<void>;
  /** Resolves when more candidates are wanted. An asynchronous run gives how many could begin at once. */
  room(): Promise<number | undefined>;
  /** Resolves when every candidate that was handed over has its result. */
  finish(): Promise<void>;
  /** Begins no more evaluations, and waits for those in flight, since they are paid for and must reach the log. */
  close(): Promise<void>;
}

export function pacingFor(context: Context): Pacing {
  return isAsync(context.state) ? inBackground(context) : inRounds(context);
}

/** Each round waits for its slowest evaluation, so that the same seed gives the same run. */
function inRounds(context: Context): Pacing {
  const nothing = (): Promise<undefined> => Promise.resolve(undefined);
  return {
    measure: (candidates) => evaluateAll(context, candidates),
    room: nothing,
    finish: nothing,
    close: nothing,
  };
}

/** Workers can join a queue while no evaluation ends, so their number is also checked this often. */
const POLL_MS = 250;

/** Evaluations go on in the background, and the loop waits only while there is no room for another. */
function inBackground(context: Context): Pacing {
  const { evaluator, state } = context;
  const pool = pLimit(inFlightFor(evaluator, state));
  const handedOver = new Set<string>();
  const unfinished = new Set<Promise<void>>();
  const errors: unknown[] = [];
  let closed = false;
  let wake: (() => void) | undefined;

  const enqueue = (candidate: Candidate, series: readonly number[]): void => {
    const keys = series.map((index) => `${candidate.id} ${index}`);
    if (keys.some((key) => handedOver.has(key))) return;
    for (const key of keys) handedOver.add(key);
    const task = pool(async () => {
      if (closed || errors.length > 0) return;
      await measureSeries(context, candidate, series).catch((error: unknown) => errors.push(error));
    }).then(() => {
      unfinished.delete(task);
      wake?.();
    });
    unfinished.add(task);
  };
  const free = (): number =>
    Math.min(pool.concurrency, Math.max(1, evaluator.capacity?.() ?? Infinity)) - unfinished.size;

  return {
    measure(candidates) {
      for (const candidate of candidates)
        for (const series of seriesOf(state, candidate)) enqueue(candidate, series);
      return Promise.resolve();
    },
    async room() {
      while (errors.length === 0 && free() <= 0) {
        const poll = setTimeout(() => wake?.(), POLL_MS);
        await new Promise<void>((resolve) => (wake = resolve));
        clearTimeout(poll);
      }
      if (errors.length > 0) throw errors[0];
      return Math.ceil(free() / (state.problem.evaluator.repeats ?? 1));
    },
    async finish() {
      await Promise.all(unfinished);
      if (errors.length > 0) throw errors[0];
    },
    async close() {
      closed = true;
      await Promise.all(unfinished);
    },
  };
}

/** Whether evaluations overlap with the rounds after theirs. They never do by hand, since a person works in batches. */
export function isAsync({
  settings,
  problem,
}: {
  settings: Pick<Settings, 'async'>;
  problem: Problem;
}): boolean {
  return settings.async && !factsOf(problem.evaluator).byHand;
}
