import { mean, sum } from '../../../numeric/paired';
import { randomFrom, sample } from '../../../numeric/random';
import type { PromptContext } from '../context';
import { scoreOf } from '../problem/problem';
import { scoreRows } from '../scoring/rows';
import { evolutionSettingsOf } from '../settings';
import {
  ancestorsOf,
  currentIteration,
  exceeds,
  idsOf,
  meritOf,
  meritsOn,
  promptById,
  type Evolution,
  outscores,
  type PromptRun,
} from '../state/state';
import { whyStop } from '../stops';

/** The rows go in stages of a fixed size, so that where a validation stops does not depend on the concurrency. */
const STAGES = { most: 8, leastRows: 6 };
/** Standard errors by which a child must trail. */
const CLEARLY = 1.28;

/**
 * Whether the accepted child that waits is validated now. A validation costs as much as several iterations, so
 * the search first breeds on from the child, and one validation then serves a whole line of gains. It looks
 * ahead for about as many metric calls as a validation takes, and for fewer after lines that did not hold up.
 */
export function isValidationDue(run: PromptRun, child: number): boolean {
  const { state, evolution } = run;
  if (!evolutionSettingsOf(state.settings).lookahead || currentIteration(evolution).kind !== 'reflection')
    return true;
  if (evolution.edits.length > 0 || whyStop(run)) return true;
  const ancestor = validatedAncestorOf(evolution, child);
  const first = ancestorsOf(evolution, child).findLast((id) => id > ancestor) ?? child;
  const spent =
    state.evaluations - (evolution.iterations[promptById(evolution, first).iteration]?.spentBefore ?? 0);
  return spent >= evolution.problem.dataset.validation.length * successRateOf(evolution);
}

/** The share of the latest validations that beat the candidate from which their line began. */
function successRateOf(evolution: Evolution): number {
  return evolution.iterations.reduce((rate, { kind, validates }) => {
    if (kind !== 'reflection' || validates === null) return rate;
    return (rate + (outscores(evolution, validates, validatedAncestorOf(evolution, validates)) ? 1 : 0)) / 2;
  }, 1);
}

/** Scores a candidate on all the validation rows, unless it falls clearly behind on the way. */
export async function validate(context: PromptContext, candidate: number): Promise<void> {
  const { state, evolution, record } = context;
  const { index: generation, kind } = currentIteration(evolution);
  const all = idsOf(evolution.problem, 'validation');
  const rows = sample(all, all.length, randomFrom(state.settings.seed, candidate, 'validation'));
  const stage =
    kind === 'seed' || kind === 'edit'
      ? rows.length
      : Math.max(STAGES.leastRows, Math.ceil(rows.length / STAGES.most));
  let behind: number | null = null;
  for (let done = stage; behind === null && done < rows.length + stage; done += stage) {
    await scoreRows(context, candidate, rows.slice(done - stage, done));
    if (done < rows.length) behind = rivalAhead(evolution, candidate, rows, done);
  }
  await record({ type: 'validation-ended', generation, candidate, behind });
}

/**
 * Gives the best candidate if the child clearly trails it on the rows so far, and otherwise null. A child that is
 * ahead of its own validated ancestor is never stopped, since its line may still lead somewhere.
 */
function rivalAhead(
  evolution: Evolution,
  child: number,
  rows: readonly string[],
  done: number,
): number | null {
  const { best, perfect, problem } = evolution;
  if (best === null) return null;
  const seen = rows.slice(0, done);
  const ours = meritsOn(evolution, child, seen);
  const leadOver = (id: number): number[] =>
    meritsOn(evolution, id, seen).map((merit, row) => (ours[row] ?? NaN) - merit);
  if (sum(leadOver(validatedAncestorOf(evolution, child))) > 0) return null;

  const leads = leadOver(best);
  const lead = mean(leads);
  const variance = sum(leads.map((value) => (value - lead) * (value - lead))) / (done - 1);
  const error = Math.sqrt((variance / done) * (1 - done / rows.length));
  const top = perfect === null ? Infinity : meritOf(scoreOf(problem), perfect);
  const canGain = sum(meritsOn(evolution, best, rows.slice(done)).map((merit) => top - merit));
  const losses = leads.filter((value) => value < 0).length;
  return (losses > 1 && lead + CLEARLY * error < 0) || exceeds(-sum(leads), canGain) ? best : null;
}

/** A candidate's latest validated ancestor. */
export function validatedAncestorOf(evolution: Evolution, id: number): number {
  return ancestorsOf(evolution, id).find((ancestor) => promptById(evolution, ancestor).score !== null) ?? id;
}
