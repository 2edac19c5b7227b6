import { newId } from '../base/id';
import { messageOf } from '../base/wording';
import { EvaluatorUnavailable, type ConstraintCheck, type Evaluator } from '../evaluators/evaluator';
import type { Model } from '../models/model';
import type { Problem } from '../problem/schema';
import { toStored } from '../problem/stored';
import type { Trials } from '../run/candidate';
import { isCeiling, RunStop, stopFor, type Stop } from '../run/limits/stop';
import { FORMAT_VERSION, type EventBody, type EventType, type RunEvent } from '../run/log/events';
import { asStored, Journal, type Log } from '../run/log/journal';
import { usesModel } from '../run/settings/proposers';
import type { Settings } from '../run/settings/settings';
import type { RunState } from '../run/state/state';
import { importTrials, refuseImport } from '../searches/pareto/import';
import { search } from '../searches/pareto/loop';
import { proposerFor } from '../searches/pareto/proposers/table';
import { steering, type Steering } from '../searches/pareto/steer';
import { SEALED } from '../searches/prompt/budget';
import { objectionToTaskModel, promptContext, type PromptContext } from '../searches/prompt/context';
import { evolve } from '../searches/prompt/loop';
import { callsToTest, testBest } from '../searches/prompt/test';
import type { TextListener } from './calls';
import { changing, refuseUnsuitable, requeueing, stopAfterMeasuring } from './commands';
import { evaluateRequeued } from './evaluate';
import { entering, withdrawing, type Entry } from './manual';
import { RunRefused } from './refusal';
import { watchTheClock } from './time-limit';
import pLimit from 'p-limit';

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
  /** Runs a prompt's candidates, if that is not the same model. */
  readonly taskModel?: Model;
  /** Replies as they stream in. They are not events until they are whole. */
  readonly onText?: TextListener;
}

type Work = (
  basics: Pick<PromptContext, 'state' | 'record' | 'now' | 'signal' | 'beforeWork'>,
) => Promise<Stop>;

const BEGINNINGS: readonly EventType[] = ['round-proposed', 'evaluation-started', 'call-started'];

/** Starts, pauses and stops the search over one log. */
export class Run {
  private readonly journal: Journal;
  private readonly now: () => number;
  private stretch: { readonly controller: AbortController; readonly ended: Promise<Stop> } | null = null;
  /** The stretch takes on no more paid work. */
  private finishing = false;
  private readonly inTurn = pLimit(1);
  private readonly steeringInTurn = pLimit(1);
  readonly on: Journal['on'];

  /** Reopens a run from its events so far. */
  constructor(events: readonly RunEvent[], { log, now = Date.now }: Surroundings) {
    this.journal = new Journal(events, log, now);
    this.now = now;
    this.on = this.journal.on.bind(this.journal);
  }

  static async create(
    problem: Problem,
    settings: Settings,
    surroundings: Surroundings,
    id = newId(),
  ): Promise<Run> {
    refuseUnsuitable(settings, problem);
    const { log, now = Date.now } = surroundings;

    const created = asStored({
      seq: 0,
      time: now(),
      type: 'run-created',
      format: FORMAT_VERSION,
      id,
      problem: toStored(problem),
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
    const sealed = this.state.problem.prompt?.sealed;
    if (sealed) return Promise.reject(new RunRefused(SEALED[sealed]));
    if (usesModel(this.state.settings.proposer) && !parts.model) {
      return Promise.reject(
        new RunRefused(
          `This run needs a model. Connect one${this.state.evolution ? '' : ', or choose another proposer'}.`,
        ),
      );
    }
    const { evaluator, checkConstraints, model, onText } = parts;
    if (this.state.evolution) return this.inStudio(parts, evolve);
    return this.begin(async (basics) => {
      const proposer = await proposerFor(basics, model, onText);
      await evaluator.start(basics.signal);
      await evaluateRequeued({ ...basics, evaluator });
      return search({ ...basics, proposer, evaluator, checkConstraints });
    });
  }

  /** Gives the verdict on a prompt's best candidate so far, and leaves the search where it is. */
  test(parts: Parts): Promise<Stop> {
    const { evolution, stop, settings, evaluations } = this.state;
    const needed = evaluations + ((evolution && callsToTest({ evolution })) ?? 0);
    if (needed > (settings.budget ?? Infinity))
      return Promise.reject(new RunRefused(`The test needs a budget of ${needed}.`));
    return this.inStudio(parts, async (studio) => {
      await testBest(studio);
      return stop && (stop.status === 'completed' || isCeiling(stop.reason))
        ? stop
        : stopFor('paused', 'Paused.');
    });
  }

  /** Takes the user's steering, running or at rest. The next round acts on it. */
  async steer(given: Steering): Promise<void> {
    await this.steeringInTurn(async () => {
      const event = steering(this.state, given);
      if (event) await this.journal.record(event);
    });
  }

  private inStudio(parts: Parts, work: (studio: PromptContext) => Promise<Stop>): Promise<Stop> {
    const { evaluator, model, taskModel = model } = parts;
    const objection = taskModel && objectionToTaskModel(this.state, taskModel.name);
    if (objection) return Promise.reject(new RunRefused(objection));
    return this.begin(async (basics) => {
      const { evaluator: own, metric } = this.state.problem.prompt ?? {};
      if (own ?? (metric?.type === 'code' || metric?.type === 'regex')) await evaluator.start(basics.signal);
      return work(promptContext({ ...basics, evaluator }, parts));
    });
  }

  /** Interrupts the work in flight, which is queued again. */
  async pause(): Promise<void> {
    this.stretch?.controller.abort(new RunStop('paused', 'Paused.'));
    await this.stretch?.ended;
  }

  /** Pauses once the evaluations and calls in flight have ended, so that none of them is made twice. */
  async finishAndPause(): Promise<void> {
    this.finishing = this.stretch !== null;
    await this.stretch?.ended;
  }

  /** Ends the run with what it has. */
  async stop(): Promise<void> {
    const stop = new RunStop('stopped', 'Stopped.');
    this.stretch?.controller.abort(stop);
    await this.stretch?.ended;
    await this.inTurn(async () => {
      // After a crash, a start keeps the time since then from being counted as spent.
      if (this.state.status === 'running')
        await this.drive(() => Promise.resolve(stop.stop), new AbortController());
      if (this.state.status !== 'completed') await this.recordStop(stop.stop);
    });
  }

  /** Changes settings between two stretches of running. The seed stays. */
  change(changes: Partial<Omit<Settings, 'seed'>>): Promise<void> {
    return this.atRest('changing its settings', () => changing(this.state, changes));
  }

  /** Queues candidates that failed while being measured. `measurePending` or `start` then measures them. */
  tryAgain(ids: readonly number[]): Promise<void> {
    return this.atRest('trying candidates again', () => requeueing(this.state, ids, 'try'));
  }

  /** Queues valid candidates for one more measurement each, which joins their mean. */
  measureAgain(ids: readonly number[]): Promise<void> {
    return this.atRest('measuring candidates again', () => requeueing(this.state, ids, 'measure'));
  }

  /** Takes past results into a run that has not begun. They cost no budget. `start` goes on from them. */
  importTrials(trials: Trials, { checkConstraints }: Pick<Parts, 'checkConstraints'>): Promise<Stop> {
    refuseImport(this.state, trials);
    return this.begin((basics) => importTrials({ ...basics, checkConstraints }, trials));
  }

  /** Records results that a person measured. If one of them is refused, none is recorded. */
  enter(entries: readonly Entry[]): Promise<void> {
    return this.atRest('entering results', () => entering(this.state, entries));
  }

  /** Takes back results that were entered wrongly, so that their candidates wait again. */
  withdraw(ids: readonly number[]): Promise<void> {
    return this.atRest('taking results back', () => withdrawing(this.state, ids));
  }

  /** Measures the candidates that were queued again, and nothing else. It needs no model. */
  measurePending({ evaluator }: Pick<Parts, 'evaluator'> & Partial<Parts>): Promise<Stop> {
    const before = this.state.stop;
    return this.begin(async (basics) => {
      await evaluator.start(basics.signal);
      await evaluateRequeued({ ...basics, evaluator });
      return stopAfterMeasuring(this.state, before);
    });
  }

  /** Records the events that a command gives. Each command sees what the one before it did. */
  private atRest(doing: string, command: () => EventBody | EventBody[] | null): Promise<void> {
    if (this.stretch) return Promise.reject(new RunRefused(`Pause the run before ${doing}.`));
    return this.inTurn(async () => {
      for (const event of [command() ?? []].flat()) await this.journal.record(event);
    });
  }

  private begin(work: Work): Promise<Stop> {
    if (this.stretch) return this.stretch.ended;
    const controller = new AbortController();
    const ended = this.inTurn(() => this.drive(work, controller)).finally(() => {
      this.stretch = null;
      this.finishing = false;
    });
    this.stretch = { controller, ended };
    return ended;
  }

  private async drive(work: Work, controller: AbortController): Promise<Stop> {
    const { journal, state, now } = this;
    let endWatch: (() => void) | undefined;
    try {
      await journal.record({ type: 'run-started' });
      endWatch = watchTheClock(journal, controller);
      const beforeWork = (): void => {
        if (this.finishing) throw new RunStop('paused', 'Paused.');
      };
      const record = async (event: EventBody): Promise<void> => {
        if (BEGINNINGS.includes(event.type)) beforeWork();
        await journal.record(event);
      };
      return await this.recordStop(await work({ state, record, now, beforeWork, signal: controller.signal }));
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
