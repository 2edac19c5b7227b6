import { EvaluatorUnavailable, type ConstraintCheck, type Evaluator } from '../evaluators/evaluator';
import type { Model } from '../models/model';
import type { Problem } from '../problem/schema';
import { messageOf } from '../problem/wording';
import { FORMAT_VERSION, type RunEvent } from '../run/events';
import { asStored, Journal, type Log } from '../run/journal';
import { objectionTo, settingsSchema, type Settings } from '../run/settings';
import type { RunState } from '../run/state';
import { RunStop, stopFor, type Stop } from '../run/stop';
import type { TextListener } from './calls';
import { search } from './loop';
import { proposerFor } from './proposers';

export interface Surroundings {
  readonly log: Log;
  /** Milliseconds since 1970. */
  readonly now?: () => number;
}

/** What one stretch of running needs. A run may go on with another model than it began with. */
export interface Parts {
  readonly evaluator: Evaluator;
  readonly checkConstraints: ConstraintCheck;
  readonly model?: Model;
  /** Replies as they stream in. They are not events until they are whole. */
  readonly onText?: TextListener;
}

/** Settings that don't suit the problem, or a proposer without its model. Nothing was recorded. */
export class RunRefused extends Error {}

const LONGEST_TIMER_MS = 0x7fffffff;

/** Starts, pauses and stops the search over one log. */
export class Run {
  private readonly journal: Journal;
  private readonly now: () => number;
  private stretch: { readonly controller: AbortController; readonly ended: Promise<Stop> } | null = null;
  readonly on: Journal['on'];

  /** Reopens a run from its events so far. */
  constructor(events: readonly RunEvent[], { log, now = Date.now }: Surroundings) {
    this.journal = new Journal(events, log, now);
    this.now = now;
    this.on = this.journal.on.bind(this.journal);
  }

  static async create(problem: Problem, settings: Settings, surroundings: Surroundings): Promise<Run> {
    refuseUnsuitable(settings, problem);
    const { log, now = Date.now } = surroundings;
    const id = Array.from(crypto.getRandomValues(new Uint8Array(8)), (byte) =>
      byte.toString(16).padStart(2, '0'),
    ).join('');
    const created = asStored({
      seq: 0,
      time: now(),
      type: 'run-created',
      format: FORMAT_VERSION,
      id,
      problem,
      settings,
    });
    await log.append([created]);
    return new Run([created], surroundings);
  }

  get state(): RunState {
    return this.journal.state;
  }

  /** Starts or resumes the search, and resolves with the reason for which it stopped. */
  start(parts: Parts): Promise<Stop> {
    if (this.stretch) return this.stretch.ended;
    if (this.state.settings.proposer === 'model' && !parts.model) {
      return Promise.reject(
        new RunRefused('This run needs a model. Connect one, or choose another proposer.'),
      );
    }
    const controller = new AbortController();
    const ended = this.drive(parts, controller).finally(() => (this.stretch = null));
    this.stretch = { controller, ended };
    return ended;
  }

  /** Interrupts the work in flight, which is queued again. */
  async pause(): Promise<void> {
    this.stretch?.controller.abort(new RunStop('paused', 'Paused.'));
    await this.stretch?.ended;
  }

  /** Ends the run with what it has. */
  async stop(): Promise<void> {
    const stop = new RunStop('stopped', 'Stopped.');
    this.stretch?.controller.abort(stop);
    await this.stretch?.ended;
    if (this.state.status !== 'completed') await this.recordStop(stop.stop);
  }

  /** Changes settings between two stretches of running. The seed stays. */
  async change(changes: Partial<Omit<Settings, 'seed'>>): Promise<void> {
    if (this.stretch) throw new RunRefused('Pause the run before changing its settings.');
    const { settings: old, problem, evaluations, reservedEvaluations: reserved } = this.state;
    const given = Object.entries<unknown>(changes).filter(([, value]) => value !== undefined);
    const { data: settings, error } = settingsSchema.safeParse({
      ...old,
      ...Object.fromEntries(given),
      seed: old.seed,
    });
    if (error)
      throw new RunRefused(
        error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`).join('; '),
      );
    refuseUnsuitable(settings, problem);
    if (evaluations < reserved && (settings.budget ?? Infinity) < reserved) {
      throw new RunRefused(
        `The budget must be at least ${reserved}, since interrupted evaluations keep their places.`,
      );
    }
    if (JSON.stringify(settings) === JSON.stringify(old)) return;
    await this.journal.record({ type: 'settings-changed', settings });
  }

  private async drive(
    { evaluator, checkConstraints, model, onText }: Parts,
    controller: AbortController,
  ): Promise<Stop> {
    const { signal } = controller;
    const basics = {
      state: this.state,
      record: this.journal.record.bind(this.journal),
      now: this.now,
      signal,
    };
    let endWatch: (() => void) | undefined;
    try {
      await basics.record({ type: 'run-started' });
      endWatch = this.watchTheClock(controller);
      const proposer = await proposerFor(basics, model, onText);
      await evaluator.start(signal);
      return await search({ ...basics, proposer, evaluator, checkConstraints });
    } catch (error) {
      return await this.recordStop(stopFrom(error));
    } finally {
      endWatch?.();
    }
  }

  /** Gives the function that ends the watch. */
  private watchTheClock(controller: AbortController): (() => void) | undefined {
    const { maxSeconds } = this.state.settings;
    if (maxSeconds === null) return undefined;
    const stop = new RunStop('time', `The time limit of ${maxSeconds} s is spent.`);
    const left = (): number => maxSeconds * 1000 - this.state.elapsedMs;
    if (left() <= 0) throw stop;
    const timer = left() <= LONGEST_TIMER_MS ? setTimeout(() => controller.abort(stop), left()) : undefined;
    // A timer never fires while the search waits for nothing, so each event is a look at the clock too.
    const leave = this.on('*', () => {
      if (left() <= 0) controller.abort(stop);
    });
    return () => {
      clearTimeout(timer);
      leave();
    };
  }

  /** A run whose end could not be stored never reports success. */
  private async recordStop(stop: Stop): Promise<Stop> {
    try {
      await this.journal.record({ type: 'run-stopped', ...stop });
      return stop;
    } catch (error) {
      return stop.reason === 'storage' ? stop : this.recordStop(stopFor('storage', messageOf(error)));
    }
  }
}

function refuseUnsuitable(settings: Settings, problem: Problem): void {
  const objection = objectionTo(settings, problem);
  if (objection) throw new RunRefused(objection);
}

function stopFrom(error: unknown): Stop {
  if (error instanceof RunStop) return error.stop;
  if (error instanceof EvaluatorUnavailable) return stopFor('evaluator', error.message);
  return stopFor('error', `Paretoscope met an error of its own: ${messageOf(error)}`);
}
