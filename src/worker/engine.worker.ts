import './no-eval';
import { expose } from 'comlink';
import { Run } from '../search/run';
import { browserLog } from '../storage/browser-log';
import { adoptRun, duplicateRun } from '../storage/copies';
import type { EngineApi } from './api';
import { Driver } from './driver';

let taking: Promise<Driver> | null = null;
const driver = (): Promise<Driver> => taking ?? Promise.reject(new Error('This worker has no run.'));

const api: EngineApi = {
  async create(problem, settings) {
    return (await Run.create(problem, settings, { log: browserLog() })).state.id;
  },
  async take(id, onBatch) {
    await (taking ??= Driver.take(id, onBatch));
  },
  perform: async (order) => (await driver()).perform(order),
  pause: async () => (await driver()).halt('pause'),
  stop: async () => (await driver()).halt('stop'),
  retryNow: () => void driver().then((taken) => taken.retryNow()),

  async importLog(file) {
    const { LOG_BYTES, readLog } = await import('../formats/log');
    if (file.size > LOG_BYTES)
      throw new Error(`It is larger than the limit of ${LOG_BYTES / 1024 / 1024} MB for a log.`);
    const { events, notice, damage } = readLog(new Uint8Array(await file.arrayBuffer()));
    const damaged =
      damage &&
      `Line ${damage.line} of ${file.name} is damaged, so only what precedes it was opened. ${damage.message}`;
    return { id: await adoptRun(events), notice: damaged ?? notice };
  },
  duplicate: duplicateRun,
  async testConnection(connection) {
    const { testConnection } = await import('../models/test-connection');
    return testConnection(connection, new AbortController().signal);
  },
};

expose(api);
