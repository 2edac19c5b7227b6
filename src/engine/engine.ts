import pLimit from 'p-limit';
import { messageOf } from '../base/wording';
import { EvaluatorUnavailable, type ConstraintCheck } from '../evaluators/evaluator';
import type { Problem } from '../problem/schema';
import type { Trials } from '../run/candidate';
import { PAUSED, RunStop, stopFor, type Stop } from '../run/limits/stop';
import type { LoggedEvent } from '../run/log/event-table';
import type { CommonEvent, CommonEventOf, Recordable } from '../run/log/events';
import { Journal, type Log } from '../run/log/journal';
import type { ConfirmationPlan } from '../run/noise/confirmation';
import type { RevisionSummary } from '../run/revision';
import { usesModel } from '../run/settings/proposers';
import type { Settings } from '../run/settings/settings';
import { asInterrupted } from '../run/state/fold';
import type { RunState } from '../run/state/state';
import type { Context, Parts, Work } from './context';
import { evaluateRequeued } from './evaluate';
import { entering, reporting, stopping, withdrawing, type EnteredResult, type Entry } from './manual';
import { refuseIf, RunRefused } from './refusal';
import { requeueing, stopAfterMeasuring } from './requeue';
import type { Search } from './search';
import { settingsChange } from './settings';
import { startEvaluator } from './setup';
import { enforceTimeLimit } from './time-limit';

export interface EngineOptions<Own> {
  readonly log: Log<CommonEvent | Own>;
  /** Milliseconds since 1970. */
  readonly now?: () => number;
}

const paused = (): RunStop => new RunStop(PAUSED.reason, PAUSED.message);

/** Starts, steers, pauses and stops one search over one log. */
export class Engine<Own extends LoggedEvent, Steering> {
  private readonly journal: Journal<Own>;
  private readonly now: () => number;
  /** The work that is under way, or null while the run is at rest. */
  private active: { readonly controller: AbortController; readonly ended: Promise<Stop> } | null = null;
  /** The work under way is to take on nothing more that costs. */
  private pausing = false;
  /** Work and commands take turns, so that each sees what the one before it did. */
  private readonly inTurn = pLimit(1);

  readonly on: Journal<Own>['on'];

  /** Opens a run from its events so far. */
  constructor(
    private readonly search: Search<Own, Steering, unknown>,
    events: readonly (CommonEvent | Own)[],
    { log, now = Date.now }: EngineOptions<Own>,
  ) {
    this.journal = new Journal(search, events, log, now);
    this.now = now;
    this.on = this.journal.on.bind(this.journal);
  }

  get state(): RunState {
    return this.journal.state;
  }

  /** Starts or resumes the search, and resolves with the reason for which it stopped. */
  async start(parts: Parts): Promise<Stop> {
    if (this.active) return this.active.ended;
    const { state, search } = this;
    refuseIf(state.problem.sealed);
    if (usesModel(state.settings.proposer) && !state.settings.chat && !parts.model) {
      const otherwise = search.usesProposers ? ', or choose another proposer' : '';
      throw new RunRefused(`This run needs a model. Connect one${otherwise}.`);
    }
    this.refuseOtherScoring(parts);
    return this.begin(parts, (context) => search.loop(context));
  }

  /** Gives the verdict on the best candidate so far, or on the one that is asked for, and leaves the search where it is. */
  async test(parts: Parts, asked: Partial<ConfirmationPlan> = {}): Promise<Stop> {
    const work = this.search.test(this.state, asked);
    this.refuseOtherScoring(parts);
    return this.begin(parts, work);
  }

  /** Takes past results into a run that has not begun. They cost no budget, and `start` goes on from them. */
  importTrials(trials: Trials, parts: Parts): Promise<Stop> {
    const work = this.search.importTrials?.(this.state, trials);
    if (!work) throw new RunRefused(this.search.objectionToImporting ?? undefined);
    return this.begin(parts, work);
  }

  /** Measures the candidates that were queued again, and nothing else. It needs no model. */
  measurePending(parts: Parts): Promise<Stop> {
    const before = this.state.stop;
    return this.begin(parts, async (context) => {
      await startEvaluator(context);
      await evaluateRequeued(context);
      await this.search.compareSetups?.(context);
      return stopAfterMeasuring(this.state, before, this.search);
    });
  }

  /** Takes the user's steering, whether the run is going or at rest. Steerings are recorded in the order given. */
  steer(steering: Steering): Promise<void> {
    return this.journal.recordDecision(() => {
      refuseIf(this.state.problem.sealed);
      // A log that was cut off still has evaluations in flight, although nothing is measuring them.
      return this.search.steer(this.active ? this.state : asInterrupted(this.state), steering);
    });
  }

  /** Interrupts the work in flight, which is queued again. */
  async pause(): Promise<void> {
    this.active?.controller.abort(paused());
    await this.active?.ended;
  }

  /** Pauses once the evaluations and calls in flight have ended, so that none of them is made twice. */
  async finishAndPause(): Promise<void> {
    this.pausing = this.active !== null;
    await this.active?.ended;
  }

  /** Ends the run with what it has. */
  async stop(): Promise<void> {
    const stopped = new RunStop('stopped', 'Stopped.');
    this.active?.controller.abort(stopped);
    await this.active?.ended;
    await this.inTurn(async () => {
      // A log that still says "running" was cut off. Recording a start first keeps the time since then from counting as spent.
      if (this.state.status === 'running')
        await this.drive(() => Promise.resolve(stopped.stop), new AbortController());
      if (this.state.status !== 'completed') await this.recordStop(stopped.stop);
    });
  }

  /** Changes settings while the run is at rest. The random seed stays. */
  change(changes: Partial<Omit<Settings, 'seed'>>): Promise<void> {
    return this.atRest('changing its settings', () => settingsChange(this.state, changes, this.search));
  }

  /**
   * Goes on with another problem, whose constraints `check` holds. Gives what that did, or null if it is the same
   * problem. `agree` sees the plan first, and leaves the run as it was by throwing.
   */
  async revise(
    problem: Problem,
    check: ConstraintCheck,
    agree?: (summary: RevisionSummary) => unknown,
  ): Promise<RevisionSummary | null> {
    refuseIf(this.active && 'Pause the run before revising its problem.');
    return this.inTurn(async () => {
      const plan = await this.search.planRevision(this.state, problem, check);
      if (!plan) return null;
      const { event, ...summary } = plan;
      await agree?.(summary);
      await this.journal.record(event);
      return summary;
    });
  }

  /** Queues candidates that failed while being measured. `measurePending` or `start` then measures them. */
  tryAgain(ids: readonly number[]): Promise<void> {
    return this.atRest('trying candidates again', () => requeueing(this.state, ids, 'try', this.search));
  }

  /** Queues valid candidates for one more measurement each, which joins their mean, and stopped ones to be measured in full. */
  measureAgain(ids: readonly number[]): Promise<void> {
    return this.atRest('measuring candidates again', () =>
      requeueing(this.state, ids, 'measure', this.search),
    );
  }

  /** Records results that a person measured. If one of them is refused, none is recorded. */
  enter(entries: readonly Entry[]): Promise<void> {
    return this.atRest('entering results', () => entering(this.state, entries));
  }

  /** Records a step of a candidate that the caller measures, and then its stop, if it is to stop. */
  async report(id: number, step: unknown, values: unknown): Promise<void> {
    await this.atRest('reporting steps', () => reporting(this.state, id, step, values));
    await this.atRest('reporting steps', () => stopping(this.state, id));
  }

  /** Takes back results that were entered wrongly, so that their candidates wait again. */
  withdraw(results: readonly EnteredResult[]): Promise<void> {
    return this.atRest('taking results back', () => withdrawing(this.state, results));
  }

  private refuseOtherScoring({ model, taskModel = model }: Parts): void {
    const { state, search } = this;
    const names = { model: model?.name, taskModel: taskModel?.name };
    refuseIf(search.objectionToScoring?.(state, { settings: state.settings, ...names }));
  }

  /** Records the events that a command gives, unless the run is going. */
  private async atRest(doing: string, command: () => Recordable | Recordable[] | null): Promise<void> {
    if (this.active) throw new RunRefused(`Pause the run before ${doing}.`);
    return this.inTurn(async () => {
      for (const event of [command() ?? []].flat()) await this.journal.record(event);
    });
  }

  /** Sets the work going, unless other work is under way, and resolves with the stop that ends it. */
  private begin(parts: Parts, work: Work<Own>): Promise<Stop> {
    if (this.active) return this.active.ended;
    const controller = new AbortController();
    const beforeWork = (): void => {
      if (this.pausing) throw paused();
    };
    const unlessPausing = <Event extends Recordable<Own> | null>(event: Event): Event => {
      if (event && this.search.events[(event as Pick<LoggedEvent, 'type'>).type]?.beginsWork) beforeWork();
      return event;
    };
    const recording: Pick<Context<Own>, 'record' | 'recordDecision'> = {
      record: async (event) => this.journal.record(unlessPausing(event)),
      recordDecision: (decide) => this.journal.recordDecision(() => unlessPausing(decide())),
    };
    const { state, now } = this;
    const onStopRequest: Context['onStopRequest'] = (listener) =>
      this.on(
        '*',
        (event) => event.type === 'stop-requested' && listener(event as CommonEventOf<'stop-requested'>),
      );
    const context = {
      ...parts,
      ...recording,
      state,
      onStopRequest,
      beforeWork,
      now,
      signal: controller.signal,
    };
    const ended = this.inTurn(() => this.drive(() => work(context), controller)).finally(() => {
      this.active = null;
      this.pausing = false;
    });
    this.active = { controller, ended };
    return ended;
  }

  /** Records a start, does the work within the time limit, and records why it ended. */
  private async drive(work: () => Promise<Stop>, controller: AbortController): Promise<Stop> {
    let endWatch: (() => void) | undefined;
    try {
      await this.journal.record({ type: 'run-started' });
      endWatch = enforceTimeLimit(this.journal, controller);
      return await this.recordStop(await work());
    } catch (error) {
      return await this.recordStop(stopFrom(error));
    } finally {
      endWatch?.();
    }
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

function stopFrom(error: unknown): Stop {
  if (error instanceof RunStop) return error.stop;
  if (error instanceof EvaluatorUnavailable) return stopFor('evaluator', error.message);
  return stopFor('error', `Paretoscope met an error of its own: ${messageOf(error)}`);
}
