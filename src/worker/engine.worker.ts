import { expose } from 'comlink';
import { openEvaluator } from '../evaluators/open';
import type { Model } from '../models/model';
import { memoryLog } from '../run/journal';
import { Run } from '../search/run';
import type { EngineApi } from './api';
import { Batcher } from './batcher';
import { spawnSandbox } from './sandbox-host';

let current: { readonly run: Run; readonly batcher: Batcher } | null = null;
let model: Model | undefined;

const api: EngineApi = {
  async create(problem, settings, onBatch) {
    const log = memoryLog();
    const run = await Run.create(problem, settings, { log });
    const batcher = new Batcher(onBatch);
    log.events.forEach(batcher.addEvent);
    batcher.flush();
    run.on('*', batcher.addEvent);
    current = { run, batcher };
    return run.state.id;
  },

  async start(changes, connection) {
    if (!current) throw new Error('This worker has no run.');
    const { run, batcher } = current;
    await run.change(changes);
    const needed = run.state.settings.proposer === 'model' ? connection : null;
    model = needed ? (await import('../models/create-model')).createModel(needed) : undefined;
    const { evaluator, checkConstraints, close } = openEvaluator(run.state.problem, spawnSandbox);
    try {
      await run.start({ evaluator, checkConstraints, model, onText: batcher.addText });
    } finally {
      batcher.flush();
      await close();
    }
  },

  pause: async () => current?.run.pause(),
  stop: async () => current?.run.stop(),
  retryNow: () => model?.retryNow(),

  async testConnection(connection) {
    const { testConnection } = await import('../models/test-connection');
    return testConnection(connection, new AbortController().signal);
  },
};

expose(api);
