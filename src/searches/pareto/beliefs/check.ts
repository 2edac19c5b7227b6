import { memoise } from '../../../base/memoise';
import { cumulative } from '../../../numeric/gaussian';
import { sum } from '../../../numeric/paired';
import type { Belief } from '../../../problem/beliefs';
import { faultsInBelief } from '../../../problem/checking/beliefs';
import { hasResult, isValid } from '../../../run/candidate';
import type { RunState } from '../../../run/state/state';
import { paretoStateOf } from '../state/state';
import { checkEffect } from './check-effect';
import { checkFailureRule } from './check-failure-rule';
import type { Finding } from './finding';
import { responsesIn } from './responses';
import { userBeliefs, type Believer } from './stated';

export interface CheckedBelief extends Finding {
  readonly belief: Belief;
  readonly by: Believer;
  /** The model no longer states it. Such a belief is listed only while it is refuted. */
  readonly givenUp: boolean;
  /** How much the search leans on it, from 0 to 1. It fades as results come in, and is 0 once it is refuted. */
  readonly weight: number;
}

/** After this many results a belief has half of its weight, since the surrogate knows more by then. */
const HALF_LIFE = 15;
/** Without evidence, a belief is given the benefit of this many standard errors. */
const BENEFIT_OF_DOUBT = 0.7;
/** How much the evidence on an author's beliefs as a whole counts for each of them. */
const RECORD_SHARE = 0.7;
/** One belief adds at most this many standard errors to its author's record, or takes them from it. */
const LARGEST_SUPPORT = 3;

/** The run's beliefs with what its results say about each, the user's first. It follows from the state alone. */
export function checkedBeliefs(state: RunState): readonly CheckedBelief[] {
  return checkAt(state, state.seq);
}

/** A state changes in place as events are applied, so the number of its last event is part of the key. */
const checkAt = memoise<RunState, [seq: number], readonly CheckedBelief[]>((state) => {
  const { problem, candidates } = state;
  const { model, former } = paretoStateOf(state).beliefs;
  const user = userBeliefs(state);
  if (user.length + model.length + former.length === 0) return [];
  // A config that admission refused was never measured, and a twin repeats another's result.
  const results = candidates
    .filter(hasResult)
    .filter((one) => one.sameAs === null && (isValid(one) || one.failure.phase !== 'validate'));
  const responseOf = responsesIn(problem, results);
  const fading = HALF_LIFE / (HALF_LIFE + results.length);

  const checkAll = (by: Believer, stated: readonly Belief[], earlier: readonly Belief[]): CheckedBelief[] => {
    const findings = [...stated, ...earlier]
      .filter((belief) => faultsInBelief(belief, problem).length === 0)
      .map((belief) => ({
        belief,
        by,
        givenUp: earlier.includes(belief),
        ...(belief.type === 'fails'
          ? checkFailureRule(belief, results)
          : checkEffect(belief, problem, responseOf(belief.objective))),
      }))
      .filter(({ givenUp, status }) => !givenUp || status === 'refuted');
    const record = recordOf(findings);
    return findings.map((finding) => {
      const credence = cumulative(BENEFIT_OF_DOUBT + finding.support + RECORD_SHARE * record);
      return {
        ...finding,
        weight: finding.status === 'refuted' ? 0 : fading * Math.max(0, 2 * credence - 1),
      };
    });
  };
  return [...checkAll('user', user, []), ...checkAll('model', model, former)];
});

/**
 * The evidence on an author's beliefs together, by Stouffer's method. A few results say little about any one belief,
 * but they soon show an author who is wrong throughout.
 */
function recordOf(findings: readonly Finding[]): number {
  const supports = findings.map(({ support }) =>
    Math.max(-LARGEST_SUPPORT, Math.min(LARGEST_SUPPORT, support)),
  );
  return sum(supports) / Math.sqrt(Math.max(1, supports.length));
}
