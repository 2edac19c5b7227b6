import type { Analyst } from '../../proposer';
import { explainFailures, writeGuide } from './failures';
import { analysePerformance } from './performance';

/** Computes insights from statistics of the whole run, without a model. */
export const computedAnalyst: Analyst = { explainFailures, writeGuide, analysePerformance };
