import { memoise } from '../../base/memoise';
import { Front } from '../../pareto/front';
import { isEligible, numbersOf, setupOf, type Candidate, type ValidCandidate } from '../../run/candidate';
import type { Round } from '../../run/state/generations';
import type { RunState } from '../../run/state/state';
import type { FinishedCurve } from './outlook';
import type { Evidence } from './rule';

/** The rule looks at the curves of so many members of the front, and of as many recent candidates. */
const MOST_CURVES = 40;

/**
 * The results that a candidate's curve is judged by. They are those of earlier rounds, so that the decision is the
 * same whichever evaluation of a round ends first. An asynchronous run is not repeatable anyway, and takes all.
 */
export function evidenceFor(state: RunState, { generation, round: index }: Candidate): Evidence {
  const round = state.generations.findLast((one) => one.index === generation)?.rounds[index];
  if (state.settings.async || !round) return evidenceIn(state, state.front, state.candidates.length);
  return evidenceBefore(
    round,
    state,
    state.problem,
    state.reservedEvaluations,
    state.setup,
    state.frontSetup,
  );
}

/** The further arguments are those that change when an earlier result does. */
const evidenceBefore = memoise<Round, [RunState, ...unknown[]], Evidence>(({ firstCandidate }, state) =>
  evidenceIn(state, frontBefore(state, firstCandidate), firstCandidate - 1),
);

function evidenceIn(state: RunState, front: readonly ValidCandidate[], end: number): Evidence {
  const curves = new Map<number, FinishedCurve>();
  const add = (candidate: Candidate | undefined): void => {
    const curve = candidate?.status === 'valid' && finishedCurve(state, candidate);
    if (curve) curves.set(candidate.id, curve);
  };
  front.slice(-MOST_CURVES).forEach(add);
  const wanted = curves.size + MOST_CURVES;
  for (let at = end - 1; at >= 0 && curves.size < wanted; at--) add(state.candidates[at]);
  return { front, curves: [...curves.values()] };
}

function finishedCurve({ curves, setup }: RunState, candidate: ValidCandidate): FinishedCurve | null {
  const curve = curves.get(candidate.id);
  const outcome = curve && candidate.measurements[curve.measurement];
  if (!curve || outcome?.status !== 'valid' || setupOf(outcome) !== setup) return null;
  return { reports: curve.reports, result: numbersOf(candidate) };
}

function frontBefore(state: RunState, id: number): ValidCandidate[] {
  if (state.front.every((member) => member.id < id)) return [...state.front];
  const front = new Front<ValidCandidate>();
  for (const candidate of state.candidates.slice(0, id - 1).filter(isEligible))
    if (!front.winnerOver(candidate)) front.add(candidate);
  return front.members;
}
