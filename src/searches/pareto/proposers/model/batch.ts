import { sum } from '../../../../numeric/paired';
import { takesEvaluation } from '../../../../run/candidate';
import type { Settings } from '../../../../run/settings/settings';
import { candidatesIn } from '../../../../run/state/generations';
import type { RunState } from '../../../../run/state/state';
import { roundsWithCalls } from '../../calls';

/** However large the population, a model gets to see results after this many candidates, unless `batchSize` is set. */
const LARGEST_BATCH = 10;
/** Each question to a chat costs a person a minute, so it asks for more. */
const CHAT_BATCH = 12;
const CALLS_REMEMBERED = 3;

/** The most new candidates that one call of the model proposer is meant to give. */
export function fullBatch({ batchSize, population, chat }: Omit<Settings, 'seed'>): number {
  return batchSize ?? (chat ? CHAT_BATCH : Math.min(population, LARGEST_BATCH));
}

/**
 * Whether a call asks for a full batch even when the generation lacks fewer. It does if the number of generations is
 * not what ends the run, since a larger generation then costs no more evaluations, and saves calls. A chat is always
 * asked in full, so that nobody has to paste for a single candidate.
 */
export function asksInFull({
  batchSize,
  generations,
  budget,
  population,
  chat,
}: Omit<Settings, 'seed'>): boolean {
  return batchSize === null && (chat || (budget ?? Infinity) <= (generations ?? Infinity) * population);
}

/** How many candidates to ask for, when the generation lacks `wanted`. */
export function batchFor(state: RunState, wanted: number): number {
  const full = fullBatch(state.settings);
  if (!asksInFull(state.settings)) return Math.min(wanted, full);
  // A model whose proposals are often repeats or refused is asked for more, up to twice as many.
  const rounds = roundsWithCalls(state, CALLS_REMEMBERED);
  const proposed = sum(rounds.map(({ admitted, repeats }) => admitted + repeats.length));
  const measured = rounds.flatMap((round) => candidatesIn(state, [round])).filter(takesEvaluation).length;
  return proposed === 0 ? full : Math.min(2 * full, Math.ceil((full * proposed) / measured));
}
