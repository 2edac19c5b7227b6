import type { Analyst } from '../../proposer';
import { explainFailures, writeGuide } from './failures';
import { analysePerformance } from './performance';

/** Computes insights from statistics of the whole run, without a model. */
export const computedAnalyst: Analyst = {
  source: 'computed',
  explainFailures: (failures, { state }) => Promise.resolve(explainFailures(failures, state)),
  writeGuide: (_, { state }) => Promise.resolve(writeGuide(state)),
  analysePerformance: ({ state }) => Promise.resolve(analysePerformance(state)),
};
