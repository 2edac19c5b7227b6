import { inFlightFor } from '../evaluators/evaluator';
import { factsOf } from '../problem/evaluators/kinds';
import type { Problem } from '../problem/schema';
import { openMeasurements, type Candidate } from '../run/candidate';
import type { Settings } from '../run/settings/settings';
import type { Context } from './context';
import { evaluateAll, measure } from './evaluate';

/** When the loop waits for evaluations. */
export interface Pacing {
  /** Sees to it that these candidates are measured. */
  measure(candidates: readonly Candidate[]): Promise<void>;
  /** Resolves when more candidates are wanted, with how many could begin at once if that should set their number. */
  room(): Promise<number | undefined>;
  /** Resolves when all that was handed over has its result. */
  finish(): Promise<void>;
  /** Begins no more, and resolves when those in flight have ended: they are paid for, and must reach the log. */
  close(): Promise<void>;
}

export function pacingFor(context: Context): Pacing {
  return isAsync(context.state) ? new Overlapping(context) : inRounds(context);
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

/** Workers join without any evaluation ending, so their number is looked at this often. */
const LOOK_MS = 250;

/** Evaluations go on behind the loop, which waits only while there is no room for another. */
class Overlapping implements Pacing {
  private readonly taken = new Set<number>();
  private readonly waiting: (() => Promise<void>)[] = [];
  private readonly errors: unknown[] = [];
  private running = 0;
  private wake: (() => void) | undefined;

  constructor(private readonly context: Context) {}

  measure(candidates: readonly Candidate[]): Promise<void> {
    for (const candidate of candidates.filter(({ id }) => !this.taken.has(id))) {
      this.taken.add(candidate.id);
      for (const index of openMeasurements(candidate))
        this.waiting.push(() => measure(this.context, candidate, index));
    }
    this.begin();
    return Promise.resolve();
  }

  async room(): Promise<number> {
    const { evaluator, state } = this.context;
    const free = (): number =>
      Math.min(this.limit, Math.max(1, evaluator.capacity?.() ?? Infinity)) -
      this.running -
      this.waiting.length;
    await this.until(() => this.errors.length > 0 || free() > 0);
    if (this.errors.length > 0) throw this.errors[0];
    return Math.ceil(free() / (state.problem.evaluator.repeats ?? 1));
  }

  async finish(): Promise<void> {
    await this.until(() => this.running === 0);
    if (this.errors.length > 0) throw this.errors[0];
  }

  async close(): Promise<void> {
    this.waiting.length = 0;
    await this.until(() => this.running === 0);
  }

  private get limit(): number {
    return inFlightFor(this.context.evaluator, this.context.state);
  }

  private begin(): void {
    for (let task; this.errors.length === 0 && this.running < this.limit && (task = this.waiting.shift());) {
      this.running += 1;
      void task()
        .catch((error: unknown) => this.errors.push(error))
        .then(() => {
          this.running -= 1;
          this.begin();
          this.wake?.();
        });
    }
  }

  private async until(holds: () => boolean): Promise<void> {
    while (!holds()) {
      let timer: ReturnType<typeof setTimeout> | undefined;
      await new Promise<void>((resolve) => {
        this.wake = resolve;
        timer = setTimeout(resolve, LOOK_MS);
      });
      clearTimeout(timer);
    }
  }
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
