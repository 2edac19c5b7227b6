import { takesEvaluation } from '../../../../run/candidate';
import type { Settings } from '../../../../run/settings/settings';
import { USUAL_BATCH } from '../../../../run/settings/table';
import type { Round } from '../../../../run/state/generations';
import type { RunState } from '../../../../run/state/state';
import { roundsWithCalls } from '../../calls';
import { hasValidCandidate } from '../../margins';
import type { ProposalRequest } from '../proposer';

/**
 * When the first calls are due, in candidates measured since the first, for a population of 8. They come close together,
 * since the first results teach a model most, and the surrogate knows least then. Later calls are a population apart.
 */
const EARLY_CALLS = [0, 5, 8, 13, 18, 24];
const USUAL_POPULATION = 8;
/** A call needs so many new results to read, and room in its generation for so many candidates. */
const FEWEST_NEW = 3;
/** The model's part of the first candidates. The rest are spread out, and show whether its guesses beat chance. */
const OPENING_SHARE = 0.6;

/** How far a run has come. `sinceFirst` and `sinceLast` count the candidates measured since those calls. */
interface Progress {
  readonly calls: number;
  readonly sinceFirst: number;
  readonly sinceLast: number;
  /** The valid candidates that the generation lacks. */
  readonly wanted: number;
}

/** How many more candidates are measured before the next call. Only measurements count, so repeats add no call. */
export function waitForCall({ calls, sinceFirst, sinceLast, wanted }: Progress, population: number): number {
  if (calls === 0) return 0;
  const fewest = Math.min(FEWEST_NEW, Math.ceil(population / 2));
  const wait =
    calls < EARLY_CALLS.length
      ? Math.max(fewest - sinceLast, dueAt(calls, population) - sinceFirst)
      : population - sinceLast;
  if (wait > 0) return wait;
  return wanted < fewest ? wanted : 0;
}

function dueAt(call: number, population: number): number {
  const last = EARLY_CALLS.length - 1;
  const usual = (EARLY_CALLS[Math.min(call, last)] ?? 0) + Math.max(0, call - last) * USUAL_POPULATION;
  return Math.ceil((usual * population) / USUAL_POPULATION);
}

/**
 * How many candidates a call asks for when the generation lacks `wanted`. With results to screen them by it asks for
 * one to spare, and otherwise only for those that are measured.
 */
export function hybridBatch(
  { batchSize, population }: Omit<Settings, 'seed'>,
  wanted: number,
  hasResults: boolean,
): number {
  if (hasResults) return batchSize ?? Math.min(USUAL_BATCH, wanted + 1);
  return Math.min(batchSize ?? USUAL_BATCH, wanted, Math.round(dueAt(1, population) * OPENING_SHARE));
}

/** Whether this round makes a call, and how many candidates are measured from here to the next one. */
export function planCalls({ state, round, wanted }: ProposalRequest): { isDue: boolean; stretch: number } {
  const { population } = state.settings;
  const made = roundsWithCalls(state, EARLY_CALLS.length);
  const calls = made.length;
  const sinceLast = measuredSince(state, made.at(-1));
  const wait = waitForCall(
    { calls, sinceFirst: measuredSince(state, made[0]), sinceLast, wanted },
    population,
  );
  // Refused candidates are not measured. While all are refused, the model still gets to read why.
  const isStuck = sinceLast === 0 && !hasValidCandidate(state) && (round === 0 || calls === 1);
  if (wait > 0 && !isStuck) return { isDue: false, stretch: wait };
  return { isDue: true, stretch: Math.max(1, dueAt(calls + 1, population) - dueAt(calls, population)) };
}

function measuredSince({ candidates }: RunState, round: Round | undefined): number {
  return round ? candidates.slice(round.firstCandidate - 1).filter(takesEvaluation).length : 0;
}

/** When a hybrid asks its model, and for how many candidates. */
export interface Schedule {
  readonly plan: typeof planCalls;
  readonly batch: typeof hybridBatch;
}

export const API_SCHEDULE: Schedule = { plan: planCalls, batch: hybridBatch };
