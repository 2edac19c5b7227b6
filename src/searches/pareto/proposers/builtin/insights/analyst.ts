import type { Analyst } from '../../proposer';
import { explainFailures, writeGuide } from './failures';
import { analysePerformance } from './performance';

/** Insights from counts alone. They read the whole run, so they need no examples. */
export const computedAnalyst: Analyst = {
  source: 'computed',
  explainFailures: (failures, { state }) => Promise.resolve(explainFailures(failures, state)),
  writeGuide: (_, { state }) => Promise.resolve(writeGuide(state)),
  analysePerformance: ({ state }) => Promise.resolve(analysePerformance(state)),
};
