import { current, type PromptRun } from '../context';
import { scoreOf } from '../problem/problem';
import { evolutionSettingsOf } from '../settings';
import { ancestorsOf, exceeds, meritOf, promptById, type Evolution } from '../state/state';
import { whyStop } from '../stops';
import { anchorOf } from './validate';

/**
 * Whether the accepted child that waits is validated now. A validation costs as much as several iterations, so
 * the search first breeds on from the child, and one validation then serves a whole line of gains. It looks
 * ahead for about as many metric calls as a validation takes, and for fewer after lines that did not hold up.
 */
export function isValidationDue(run: PromptRun, tip: number): boolean {
  const { state, evolution } = run;
  if (!evolutionSettingsOf(state.settings).lookahead || current(evolution).kind !== 'reflection') return true;
  if (evolution.edits.length > 0 || whyStop(run)) return true;
  const anchor = anchorOf(evolution, tip);
  const first = ancestorsOf(evolution, tip).findLast((id) => id > anchor) ?? tip;
  const spent =
    state.evaluations - (evolution.iterations[promptById(evolution, first).iteration]?.spentBefore ?? 0);
  return spent >= evolution.problem.dataset.validation.length * trustOf(evolution);
}

/** The share of the latest validations that beat the candidate from which their line began. */
function trustOf(evolution: Evolution): number {
  const merit = (id: number): number =>
    meritOf(scoreOf(evolution.problem), promptById(evolution, id).score ?? NaN);
  return evolution.iterations.reduce((trust, { kind, validates }) => {
    if (kind !== 'reflection' || validates === null) return trust;
    return (trust + (exceeds(merit(validates), merit(anchorOf(evolution, validates))) ? 1 : 0)) / 2;
  }, 1);
}
