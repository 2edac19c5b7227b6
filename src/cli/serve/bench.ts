import { setTimeout as sleep } from 'node:timers/promises';
import type { Job } from '../../evaluators/evaluator';
import type { OpenEvaluator } from '../../evaluators/open';
import { canonicalKey } from '../../problem/json';
import type { Problem } from '../../problem/schema';
import type { Outcome } from '../../run/candidate';
import { inspect } from '../../search/admit';
import { say } from '../terminal';

const ANSWER_WITHIN_MS = 2000;

interface Running {
  readonly config: string;
  readonly controller: AbortController;
  readonly outcome: Promise<Outcome>;
}

/** The evaluations that pages have asked for. Each goes on whether or not a page still waits for it. */
export class Bench {
  private readonly running = new Map<string, Running>();

  constructor(
    private readonly problem: Problem,
    private readonly parts: OpenEvaluator,
  ) {}

  /** Begins the job unless it is running. Null means that it has not finished yet. */
  async outcomeOf(job: Job): Promise<Outcome | null> {
    const config = canonicalKey(job.config);
    const running = this.running.get(job.id) ?? this.begin(job, config);
    const ours = running.config === config && !running.controller.signal.aborted;
    const outcome = running.outcome.catch((error: unknown) => {
      if (running.controller.signal.aborted) return null;
      throw error;
    });
    const answer = await Promise.race([outcome, sleep(ANSWER_WITHIN_MS, null, { ref: false })]);
    return ours ? answer : null;
  }

  async cancel(id: string): Promise<void> {
    const running = this.running.get(id);
    running?.controller.abort();
    await running?.outcome.catch(() => undefined);
  }

  /** A finished job is forgotten here. Its artifacts answer for it from then on. */
  private begin(job: Job, config: string): Running {
    const controller = new AbortController();
    const running = { config, controller, outcome: this.measure(job, controller.signal) };
    this.running.set(job.id, running);
    const forget = (): void => void this.running.delete(job.id);
    running.outcome.then(forget, forget);
    return running;
  }

  private async measure(job: Job, signal: AbortSignal): Promise<Outcome> {
    const { problem, parts } = this;
    const { failure } = await inspect({ ...parts, problem, signal }, job.config);
    const outcome: Outcome = failure
      ? { status: 'failed', failure }
      : await parts.evaluator.evaluate(job, signal);
    const result =
      outcome.status === 'valid'
        ? JSON.stringify(outcome.objectives)
        : outcome.failure.message.split('\n').at(-1);
    say(`${JSON.stringify(job.config).slice(0, 200)}: ${result}`);
    return outcome;
  }
}
