import { sample } from '../../../../numeric/random';
import { isFailed, type FailedCandidate } from '../../../../run/candidate';
import { isHybrid } from '../../../../run/settings/settings';
import { candidateById, latestFailures } from '../../../../run/state/candidates';
import { isByModel } from '../../insights';
import { hasValidCandidate } from '../../margins';
import { paretoStateOf } from '../../state/state';
import type { Situation } from '../proposer';

const MOST_FAILURES_EXPLAINED = 20;

/** What one call asks a model for. */
export interface Agenda {
  /** The failures to diagnose. */
  readonly failures: readonly FailedCandidate[];
  /** The failures from which to write the constraint guide. There are none if the guide is not to be written. */
  readonly guideExamples: readonly FailedCandidate[];
  readonly performance: boolean;
  /** Only a surrogate has a use for a model's beliefs. */
  readonly beliefs: boolean;
  readonly candidates: number;
}

/** A call asks for the kinds of insight that are switched on and have something to go on, and for candidates. */
export function agendaFor(situation: Situation, candidates: number): Agenda {
  const { state } = situation;
  const { settings } = state;
  const { guide, guidance } = paretoStateOf(state);
  const guided = guide && isByModel(guide.insight) ? guide.candidates : 0;
  const writesGuide =
    settings.constraintGuide && guidance.guide === null && (state.failed.at(-1) ?? 0) > guided;
  const undiagnosed = latestFailures(state, MOST_FAILURES_EXPLAINED).filter(
    ({ insight }) => !isByModel(insight),
  );
  return {
    failures: settings.failureInsights ? undiagnosed : [],
    guideExamples: writesGuide ? guideExamples(situation) : [],
    performance: settings.performanceInsights && hasValidCandidate(state),
    beliefs: isHybrid(state),
    candidates,
  };
}

/** The failures of the latest round that had any, filled up with a seeded sample of earlier ones. */
function guideExamples({ state, random }: Situation): FailedCandidate[] {
  const count = state.settings.failureExamples;
  const recent = latestFailures(state, count);
  const last = recent.at(-1);
  const latest = recent.filter(
    ({ generation, round }) => generation === last?.generation && round === last.round,
  );
  const ids = sample(state.failed.slice(0, -latest.length), count - latest.length, random);
  return [...ids.flatMap((id) => candidateById(state, id) ?? []).filter(isFailed), ...latest];
}
