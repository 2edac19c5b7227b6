import { reservationFor } from '../../../engine/asking/reservation';
import { sum } from '../../../numeric/paired';
import { chargeOf } from '../../../run/limits/ceilings';
import { RunStop, type Stop } from '../../../run/limits/stop';
import type { Settings } from '../../../run/settings/settings';
import { NO_CALLS, type Charge } from '../../../run/state/calls';
import { iterationCost, MARGIN, testReserve } from '../budget';
import { componentsIn, inputsOf } from '../problem/problem';
import { reflectionQuestion } from '../reflection/prompts';
import { taskQuestion } from '../scoring/measure';
import { scorerOf } from '../scoring/scorers/table';
import { evolutionSettingsOf, type PromptSettings } from '../settings';
import { NO_RESULT } from '../state/records';
import { configOf, idsOf, resultOn, SEED, unscored, type PromptRun } from '../state/state';

/** An iteration may end without a rewrite, so a raised limit makes room for this many. */
const ITERATIONS = 3;

/** Whether a limit on money, tokens or time ended the search while the seed was its only prompt. */
export function endedBeforeRewriting(
  { evolution }: Pick<PromptRun, 'evolution'>,
  stop: Stop | null,
): boolean {
  return evolution.prompts.length <= 1 && ['cost', 'tokens', 'time'].includes(stop?.reason ?? '');
}

/** The stop of such a run. It has no verdict, since "nothing beat the seed" would say that something had tried. */
export function stopBeforeRewriting(run: PromptRun, { reason }: Stop): RunStop {
  const { maxCostUsd, maxTokens } = ceilingsNeeded(run);
  const raises = [
    maxCostUsd && `the cost limit to $${maxCostUsd}`,
    maxTokens && `the token limit to ${maxTokens}`,
    reason === 'time' && 'the time limit',
  ].filter(Boolean);
  const limit = `The ${reason === 'tokens' ? 'token' : reason} limit`;
  return new RunStop(
    reason,
    `${limit} ended the run before any rewrite, so there is no verdict. For about ${ITERATIONS} iterations and the test, raise ${raises.join(' and ') || 'it'}.`,
  );
}

/** The limits that have no room for a few more iterations and the test, each with the amount that has. */
export function ceilingsNeeded(run: PromptRun): Partial<Pick<Settings, 'maxCostUsd' | 'maxTokens'>> {
  const { state, evolution } = run;
  const { settings, charged, evaluations, calls } = state;
  const { problem, prompts } = evolution;
  const validation = idsOf(problem, 'validation');
  const open = prompts.length > 0 ? unscored(evolution, SEED, validation) : validation;
  const rows = open.length + ITERATIONS * iterationCost(problem, settings) + testReserve(run);
  const [reflections, steps] = [reflectionCharges(run), stepCharges(run)];
  const last = calls.at(-1);
  const needed = (unit: keyof Charge): number => {
    const total = (charges: readonly Charge[]): number => sum(charges.map((charge) => charge[unit]));
    // Before any row is scored, only the reservations tell what a row may take.
    const perRow = evaluations > 0 ? (MARGIN * charged[unit]) / evaluations : total(steps);
    // A call begins only if its whole reservation fits, so there must be room for one beyond what is spent.
    const headroom = total([
      ...steps,
      ...reflections,
      last ? chargeOf(last.reserved, last.price) : NO_CALLS.charged,
    ]);
    return charged[unit] + rows * perRow + ITERATIONS * total(reflections) + headroom;
  };
  const [costUsd, tokens] = [roundedUp(needed('costUsd')), Math.ceil(roundedUp(needed('tokens')))];
  return {
    ...(costUsd > (settings.maxCostUsd ?? Infinity) && { maxCostUsd: costUsd }),
    ...(tokens > (settings.maxTokens ?? Infinity) && { maxTokens: tokens }),
  };
}

/** What the calls for one row reserve. A judge reads about what the task model does, at the reflection model's price. */
function stepCharges({ state, evolution: { problem } }: PromptRun): Charge[] {
  const { price, taskPrice = price, taskEffort }: PromptSettings = state.settings;
  const values = { ...problem.dataset.validation[0]?.fields, ...problem.components };
  const model = {
    provider: 'compatible',
    name: state.calls.find(({ kind }) => kind === 'task')?.model ?? '',
  };
  const steps = (problem.steps ?? []).map((step) =>
    reservationFor({ ...taskQuestion(step, values), effort: taskEffort }, state, model),
  );
  const judged = problem.metric && scorerOf(problem.metric).promptLength ? steps.slice(-1) : [];
  return [...steps.map((step) => chargeOf(step, taskPrice)), ...judged.map((step) => chargeOf(step, price))];
}

/** What the reflections of one iteration reserve. Validation rows stand in for the minibatch, and nothing is sent. */
function reflectionCharges({ state, evolution }: PromptRun): Charge[] {
  const { problem, best, prompts } = evolution;
  const { minibatch, rewrite } = evolutionSettingsOf(state.settings);
  const components = best === null ? problem.components : componentsIn(configOf(state, best));
  const examples = problem.dataset.validation.slice(0, minibatch).map(({ id, fields }) => ({
    inputs: inputsOf(problem, fields),
    result: (prompts.length > 0 ? resultOn(evolution, SEED, id) : undefined) ?? NO_RESULT,
  }));
  const known = state.calls.findLast(({ kind }) => kind !== 'task') ?? state.calls.at(-1);
  const model = { provider: 'compatible', name: known?.model ?? '' };
  const request = {
    description: problem.description,
    components,
    lowerIsBetter: false,
    note: state.note,
    room: null,
  };
  const charges = Object.keys(components).map((component) =>
    chargeOf(
      reservationFor(
        { ...reflectionQuestion({ ...request, component }, examples), effort: state.settings.effort },
        state,
        model,
      ),
      state.settings.price,
    ),
  );
  return rewrite === 'all' ? charges : charges.toSorted((a, b) => b.tokens - a.tokens).slice(0, 1);
}

/** Rounds up to two significant digits. */
function roundedUp(amount: number): number {
  if (!(amount > 0)) return 0;
  const [digits, exponent] = amount.toExponential().split('e');
  return Number(`${Math.ceil(Number(`${digits}e1`))}e${Number(exponent) - 1}`);
}
