import type { Models } from '../engine/context';
import type { Evaluator } from '../evaluators/evaluator';
import { usesModel } from '../run/settings/proposers';
import { awaitingResults } from '../run/state/candidates';
import { Run } from '../searches/run';
import { browserLog, isStored, readEvents } from '../storage/browser-log';
import { saveSummary } from '../storage/runs';
import { summaryOf } from '../storage/summary';
import { announce, markUnsaved, onSignal, takeRun } from '../storage/tabs';
import type { Batch, Order, RunRequest } from './api';
import { Batcher } from './batcher';
import { openInPage } from './evaluators';
import { modelsFor } from './models';
import { takeOrders } from './orders';
import { waitingOutOffline } from './when-online';

const SUMMARY_INTERVAL_MS = 1000;

/** Wires one stored run to its evaluator, its model, the page and the other tabs. */
export class Driver {
  private readonly batcher: Batcher;
  private models: Models = {};
  private evaluator: Evaluator | undefined;
  private unmarkUnsaved: (() => void) | undefined;
  private summaryTimer: ReturnType<typeof setTimeout> | undefined;

  private constructor(
    private readonly run: Run,
    onBatch: (batch: Batch) => void,
  ) {
    const { id } = run.state;
    this.batcher = new Batcher((batch) => {
      onBatch(batch);
      if (batch.events.length === 0) return;
      announce({ type: 'grew', id });
      this.summaryTimer ??= setTimeout(() => void this.summarise(), SUMMARY_INTERVAL_MS);
    });
    run.on('*', this.batcher.addEvent);
    run.on('run-started', () => this.summarise());
    takeOrders(id, (order) => this.obey(order));
    onSignal((signal) => {
      if (signal.type === 'yield' && signal.id === id) void run.pause();
    });
  }

  /** The run stays this worker's until the worker ends. */
  static async take(id: string, onBatch: (batch: Batch) => void): Promise<Driver> {
    await takeRun(id);
    return new Driver(new Run(await readEvents(id), { log: browserLog({ id }) }), onBatch);
  }

  async perform(request: RunRequest): Promise<{ unsaved: boolean }> {
    const { state } = this.run;
    this.unmarkUnsaved?.();
    try {
      await this.dispatch(request);
    } catch (error) {
      // With events that only this worker has, the page must keep it alive. The run's stop says what is wrong.
      if (state.stop?.reason !== 'storage') throw error;
    } finally {
      this.batcher.flush();
      await this.summarise();
    }
    const unsaved = !(await isStored(state.id, state.seq).catch(() => false));
    if (unsaved) {
      this.unmarkUnsaved = await markUnsaved(state.id);
      announce({ type: 'grew', id: state.id });
      announce({ type: 'runs-changed' });
    }
    return { unsaved };
  }

  async obey(order: Order): Promise<void> {
    const { model, taskModel } = this.models;
    if (order.type === 'steer') return this.run.steer(order.steering);
    if (order.type === 'halt') {
      // Finishing may take hours, and must not hold up the orders that follow.
      if (order.how === 'finishAndPause') return void this.run.finishAndPause();
      return this.run[order.how]();
    }
    for (const each of [model, taskModel]) each?.[order.type]?.();
    if (order.type === 'retryNow') this.evaluator?.retryNow?.();
  }

  private async dispatch(request: RunRequest): Promise<void> {
    const { run } = this;
    if (request.type === 'stop') return run.stop();
    if (request.type === 'steer') return run.steer(request.steering);
    if (request.type === 'revise') {
      const { checkConstraints, close } = openInPage(request.problem);
      await run.revise(request.problem, checkConstraints).finally(close);
      return;
    }
    if (request.type === 'withdraw') await run.withdraw(request.results);
    else await run.change(request.changes);
    if (request.type === 'enter') {
      await run.enter(request.entries);
      if (awaitingResults(run.state).length > 0) return;
    }
    const { evaluator, checkConstraints, close } = waitingOutOffline(openInPage(run.state.problem));
    this.evaluator = evaluator;
    try {
      if ('connection' in request) {
        this.models = usesModel(run.state.settings.proposer) ? await modelsFor(request) : {};
        await run[request.type === 'test' ? 'test' : 'start']({
          evaluator,
          checkConstraints,
          ...this.models,
          onText: this.batcher.addText,
        });
      } else if (request.type === 'confirm') {
        await run.test({ evaluator, checkConstraints }, request.asked);
      } else {
        if ('ids' in request && request.ids.length > 0) await run[request.type](request.ids);
        await run.measurePending({ evaluator, checkConstraints });
      }
    } finally {
      await close();
    }
  }

  private async summarise(): Promise<void> {
    clearTimeout(this.summaryTimer);
    this.summaryTimer = undefined;
    const { state } = this.run;
    if (state.stop?.reason === 'storage') return;
    // The summary is only a cache, and is written again when the run is next opened.
    await saveSummary(state.id, summaryOf(state)).catch(() => undefined);
  }
}
