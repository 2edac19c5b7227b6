import { expose } from 'comlink';
import type { OpenEvaluator } from '../evaluators/evaluator';
import { DEFAULT_RETRY_POLICY } from '../models/call';
import type { Problem } from '../problem/schema';
import { fold } from '../searches/fold';
import { Run } from '../searches/run';
import { searchFor } from '../searches/table';
import { browserLog, readEvents } from '../storage/browser-log';
import { adoptRun, duplicateRun, forkRun } from '../storage/copies';
import { saveSummary } from '../storage/runs';
import { summaryOf } from '../storage/summary';
import type { EngineApi } from './api';
import { Driver } from './driver';
import { openInPage, setServeToken } from './evaluators';
import { modelsFor } from './models';
import './no-eval';

const outsideRuns = new AbortController();
const { signal } = outsideRuns;

let taking: Promise<Driver> | null = null;
const driver = (): Promise<Driver> => taking ?? Promise.reject(new Error('This worker has no run.'));

const api: EngineApi = {
  setServeToken,

  async create(problem, settings, trials, place) {
    const run = await Run.create(problem, settings, { log: browserLog({ name: place?.name }) }, place?.id);
    if (trials) {
      const stop = await withEvaluator(problem, (parts) => run.importTrials(trials, parts));
      await saveSummary(run.state.id, summaryOf(run.state));
      if (stop.reason !== 'imported') throw new Error(stop.message);
    }
    return run.state.id;
  },
  async take(id, onBatch) {
    await (taking ??= Driver.take(id, onBatch));
  },
  perform: async (request) => (await driver()).perform(request),
  obey: async (order) => (await driver()).obey(order),
  async importLog(file, others) {
    const { LOG_BYTES, readLog } = await import('../formats/log/read');
    if (file.size > LOG_BYTES)
      throw new Error(`It is larger than the limit of ${LOG_BYTES / 1024 / 1024} MB for a log.`);
    const bytes = new Uint8Array(await file.arrayBuffer());
    const { readForeignRun } = await import('../formats/log/foreign');
    const beside = await Promise.all(
      others.map(async (other) => ({ name: other.name, bytes: new Uint8Array(await other.arrayBuffer()) })),
    );
    const foreign = readForeignRun([{ name: file.name, bytes }, ...beside], Date.now());
    if (foreign) return { id: await adoptRun(foreign.events), notice: foreign.notes.join(' ') || null };
    const { events, notice, damage } = readLog(bytes);
    const damaged =
      damage &&
      `Line ${damage.line} of ${file.name} is damaged, so only what precedes it was opened. ${damage.message}`;
    return { id: await adoptRun(events), notice: damaged ?? notice };
  },
  duplicate: duplicateRun,
  fork: forkRun,
  async previewRevision(id, problem) {
    const state = fold(await readEvents(id));
    const plan = await withEvaluator(problem, ({ checkConstraints }) =>
      searchFor(state.problem).planRevision(state, problem, checkConstraints),
    );
    return plan && { changes: plan.changes, effects: plan.effects };
  },
  importances: async (id) =>
    (await import('../searches/pareto/proposers/builtin/surrogate/importance')).importancesIn(
      fold(await readEvents(id)),
    ),
  interrupt: () => outsideRuns.abort(new Error('Interrupted.')),
  async testConnection(connection) {
    const { testConnection } = await import('../models/test-connection');
    return testConnection(connection, signal);
  },
  tryOut: (problem, config, settings, connections) =>
    withEvaluator(problem, async (parts) => {
      const context = { ...parts, ...(await modelsFor(connections)), signal, now: Date.now };
      return searchFor(problem).tryOut(problem, config, settings, context);
    }),
  async ask(connection, request, onText) {
    const { createModel } = await import('../models/create-model');
    return createModel(connection).ask(request, { signal, policy: DEFAULT_RETRY_POLICY, onText });
  },
};

async function withEvaluator<Result>(
  problem: Problem,
  use: (parts: OpenEvaluator) => Promise<Result>,
): Promise<Result> {
  const parts = openInPage(problem);
  return use(parts).finally(parts.close);
}

expose(api);
