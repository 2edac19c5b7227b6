import { exp } from '../../../../numeric/elementary';
import { sum } from '../../../../numeric/paired';
import { deriveReference, improvement } from '../../../../pareto/hypervolume';
import { spreadAlong } from '../../../../pareto/spread';
import { toPoint } from '../../../../problem/objectives';
import { evaluationsSpentOn, isEligible } from '../../../../run/candidate';
import { stagesOf } from '../../../../run/state/stages';
import type { RunState } from '../../../../run/state/state';
import { roundsWithCalls } from '../../calls';

const GENERATIONS_KEPT = 5;
/** The weight of a generation, relative to the one after it. */
const FADING = 0.6;
/** Each side starts as if it had spent this many evaluations with an average gain. */
const PRIOR = 1;
const LARGEST_FRONT = 40;
const FAIR_TRUST = 0.4;
const LOW_TRUST = 0.25;
/**
 * The most of the evaluations that a model gets on easy terms, during the opening and after it. A model tends to refine
 * its first idea, and the small gains of that look like a good record. The surrogate needs the rest to find other ideas.
 */
const LARGEST_SHARES = { opening: 0.6, later: 0.3 };

export function isTrusted(trust: number): boolean {
  return trust >= FAIR_TRUST;
}

/**
 * Whether the model's beliefs steer the surrogate. They don't before the second call, since the candidates until then
 * are the test of the model, nor while the model's own candidates do badly. Otherwise they steer only some of
 * its candidates, so that a wrong belief can't keep the search from the results that would refute it. They steer fewer
 * later on, when they mostly repeat what the results have already told the surrogate.
 */
export function heedsBeliefs(state: RunState): boolean {
  const own = state.candidates.filter(({ author }) => author === 'builtin').length;
  const isTurn = own % (own < 8 ? 2 : 4) === 0;
  return isTurn && roundsWithCalls(state, 2).length === 2 && trustInModel(state) >= LOW_TRUST;
}

/** How many of the `stretch` candidates up to the next call the model may give on easy terms. */
export function quotaFor(trust: number, stretch: number, isOpening: boolean): number {
  const largest = isOpening ? LARGEST_SHARES.opening : LARGEST_SHARES.later;
  return Math.max(1, Math.round(stretch * Math.min(largest, 1.2 * trust) + 0.25));
}

/** The part of the surrogate's own expected gain that a model's candidate must offer. It falls fast as trust grows. */
export function requiredShareFor(trust: number): number {
  return 0.6 * Math.min(1, exp(-10 * (trust - LOW_TRUST)));
}

/**
 * The model's part of the two sides' recent gain for each evaluation: a half if they did equally well. Gains
 * shrink as a run goes on, so each generation's are measured from the front before it, and against its own mean.
 */
export function trustInModel(state: RunState): number {
  const tallies = { model: { gain: PRIOR, spent: PRIOR }, builtin: { gain: PRIOR, spent: PRIOR } };
  const stages = stagesOf(state).slice(-GENERATIONS_KEPT);
  const { objectives, reference: given } = state.problem;
  for (const [index, { candidates, previous, front }] of stages.entries()) {
    const before = (previous?.front.members() ?? []).map(({ point }) => point);
    const rivals = spreadAlong(before, LARGEST_FRONT).flatMap((at) => before.slice(at, at + 1));
    const reference = given?.point
      ? toPoint(objectives, given.point)
      : deriveReference([...before, ...front.members().map(({ point }) => point)]);
    const measured = candidates.filter((candidate) => evaluationsSpentOn(candidate) > 0);
    // The square root keeps one lucky candidate from deciding the result.
    const gains = measured.map((candidate) =>
      isEligible(candidate) ? Math.sqrt(improvement(candidate.point, rivals, reference)) : 0,
    );
    const usual = sum(gains) / gains.length;
    if (!(usual > 0 && usual < Infinity)) continue;
    const weight = stages.slice(index + 1).reduce((product) => product * FADING, 1);
    for (const [at, { author }] of measured.entries()) {
      const side = author.startsWith('model') ? 'model' : author;
      if (side !== 'model' && side !== 'builtin') continue;
      tallies[side].gain += (weight * (gains[at] ?? 0)) / usual;
      tallies[side].spent += weight;
    }
  }
  const model = tallies.model.gain / tallies.model.spent;
  const builtin = tallies.builtin.gain / tallies.builtin.spent;
  return model / (model + builtin);
}
