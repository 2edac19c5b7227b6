import type { ProposerName } from '../../../run/settings/proposers';
import type { Settings } from '../../../run/settings/settings';

/** The shares of a run's proposals that turn out valid, and that are measured. */
export interface Scenario {
  readonly valid: number;
  readonly measured: number;
}

/** What it takes to fill one generation. */
interface GenerationSize {
  /** The candidates that are measured. */
  readonly measured: number;
  /** The calls for candidates, and how many candidates each asks for on average. */
  readonly rounds: number;
  readonly batch: number;
  /** The failures that are diagnosed after each of those calls. */
  readonly failures: number;
  /** The most generations of a run that write the constraint guide. */
  readonly guides: number;
  /** The calls that are added to a run's first generation if nothing in it is valid. */
  readonly retries: number;
}

type Sizing = (wanted: number, scenario: Scenario, settings: Settings) => GenerationSize;

const withoutCalls: Sizing = (wanted, { valid, measured }, { repairRounds, batchSize, population }) => {
  const proposals = Math.min(wanted / valid, (repairRounds + 1) * Math.max(batchSize, population));
  return { measured: proposals * measured, rounds: 0, batch: 0, failures: 0, guides: 0, retries: 0 };
};

/** The size of a generation with so many valid candidates, for each proposer. */
export const GENERATION_SIZES: Readonly<Record<ProposerName, Sizing>> = {
  random: withoutCalls,
  builtin: withoutCalls,
  model(wanted, { valid, measured }, { batchSize, repairRounds }) {
    const largest = Math.min(batchSize, Math.ceil(wanted));
    // A call asks only for what is lacking, so where half is wasted, the last batches halve and take more calls.
    const halvings = largest.toString(2).length - 1;
    const batches = wanted / valid / largest;
    const needed = valid < 1 ? Math.floor(batches) + halvings : Math.ceil(batches);
    const rounds = Math.min(repairRounds + 1, Math.max(1, needed));
    const proposals = Math.min(wanted / valid, rounds * largest);
    const batch = proposals / rounds;
    // The guide is rewritten only after a round with more valid candidates, which a batch limits.
    const guides = Math.ceil(largest / 2) + 1;
    return { measured: proposals * measured, rounds, batch, failures: batch / 2, guides, retries: 0 };
  },
  hybrid(wanted, { valid, measured }, { batchSize: batch }) {
    const proposals = wanted / valid;
    const failures = measured === 1 ? wanted : batch / 2;
    return { measured: proposals * measured, rounds: 1, batch, failures, guides: Infinity, retries: 1 };
  },
};
