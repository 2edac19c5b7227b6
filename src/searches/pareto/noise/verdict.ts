import { own } from '../../../base/json';
import { exp, log } from '../../../numeric/elementary';
import { mean } from '../../../numeric/paired';
import { deviationOf, studentCritical } from '../../../numeric/student';
import { comparedValue, type Values } from '../../../problem/objectives';
import { marginOf, type Requirement } from '../../../problem/requirements';
import type { Objective } from '../../../problem/schema';
import { numbersOf } from '../../../run/candidate';
import { FEWEST_PAIRS, type Confirmation, type ConfirmedDifference } from '../../../run/noise/confirmation';
import { noiseAt, type FreshPairs, type Noise } from '../../../run/noise/state';
import { candidateById } from '../../../run/state/candidates';
import type { RunState } from '../../../run/state/state';
import { describeFindings, failsMore, type Findings } from './wording';

/** With nothing to gain, one run in a hundred then claims a gain. It is shared among the noisy objectives. */
const CONFIDENCE = 0.98;
/** A difference of this many standard errors beyond the critical value is found four times in five. */
const POWER = 0.84;

/** The fresh results of the candidate, and of the one that it is compared with. */
type Pair = readonly [Values, Values];

/** The verdict of a paired t-test on each objective. It rests on the fresh measurements alone. */
export function verdictOn(state: RunState, fresh: FreshPairs): Confirmation {
  const { objectives, requirements = [] } = state.problem;
  const { candidate, comparedWith } = fresh;
  const results = fresh.pairs.map(([one, other]) => [
    resultAt(state, candidate, one),
    resultAt(state, comparedWith, other),
  ]);
  const ours = results.map(([one]) => one).filter((result) => result != null);
  const others = results.map(([, other]) => other).filter((result) => result != null);
  const pairs = results.flatMap(([one, other]): Pair[] => (one && other ? [[one, other]] : []));
  const counts = { candidate: ours.length, comparedWith: others.length };

  const enough = pairs.length >= FEWEST_PAIRS;
  const noisy = objectives.filter(({ name }) => noiseAt(state.noise, name, 1) > 0).length;
  const critical = enough ? studentCritical(1 - (1 - CONFIDENCE) / Math.max(1, noisy), pairs.length - 1) : 0;
  const differences = enough ? objectives.map((one) => differenceIn(one, pairs, critical, state.noise)) : [];
  const findings: Findings = {
    differences,
    failures: results.length - ours.length,
    otherFailures: results.length - others.length,
    missed: enough ? requirements.filter((one) => isMissed(one, ours, 0)) : [],
    otherMissed: enough ? requirements.filter((one) => isMissed(one, others, critical)) : [],
  };
  const verdict = overallVerdict(findings);
  const open = verdict === 'unclear' && differences.every((one) => one.verdict === 'unclear');
  const next = open ? moreToTell(differences, pairs.length, critical) : null;
  return {
    ...{ candidate, comparedWith, counts, verdict },
    confidence: CONFIDENCE,
    objectives: differences,
    moreMeasurements: next?.measurements ?? null,
    text: describeFindings(objectives, findings, next),
  };
}

function resultAt(state: RunState, id: number, measurement: number): Values | null {
  const outcome = candidateById(state, id)?.measurements[measurement];
  return outcome?.status === 'valid' ? numbersOf(outcome) : null;
}

/** Positive values are compared as ratios, which suits timings and tames their slow outliers. A target's are compared by their distances from it. */
function differenceIn(
  objective: Objective,
  pairs: readonly Pair[],
  critical: number,
  noise: Noise | null,
): ConfirmedDifference {
  const { name, goal } = objective;
  const valueIn = (result: Values): number => comparedValue(objective, result[name] ?? NaN);
  const values = pairs.map(([one, other]) => [valueIn(one), valueIn(other)] as const);
  const relative = goal !== 'target' && values.flat().every((value) => value > 0);
  const gaps = values.map(([one, other]) => (relative ? log(one) - log(other) : one - other));
  const [candidate, comparedWith] = [
    mean(pairs.map(([one]) => one[name] ?? NaN)),
    mean(pairs.map(([, other]) => other[name] ?? NaN)),
  ];
  // Coarsely rounded results can agree by chance, which must not pass for certainty.
  const known = (Math.SQRT2 * noiseAt(noise, name, comparedWith)) / (relative ? comparedWith : 1);
  const margin = (critical * (deviationOf(gaps) || known)) / Math.sqrt(gaps.length);
  const asChange = (gap: number): number => (relative ? exp(gap) - 1 : gap);
  const [low, high] = [mean(gaps) - margin, mean(gaps) + margin];
  const [gain, loss] = goal === 'max' ? [low > 0, high < 0] : [high < 0, low > 0];
  return {
    ...{ name, candidate, comparedWith, relative },
    change: asChange(mean(gaps)),
    interval: [asChange(low), asChange(Math.min(high, relative ? 700 : Infinity))],
    verdict: gain ? 'better' : loss ? 'worse' : 'unclear',
  };
}

/** Whether the mean of the results is outside the limit by more than so many standard errors. */
function isMissed(requirement: Requirement, results: readonly Values[], errors: number): boolean {
  const values = results.flatMap((result) => own(result, requirement.name) ?? []);
  if (values.length < 2) return true;
  const margin = marginOf(requirement, { [requirement.name]: mean(values) });
  return margin + (errors * deviationOf(values)) / Math.sqrt(values.length) < 0;
}

/** A candidate is better if it is shown better in one objective and worse in none. Requirements come before that. */
function overallVerdict(findings: Findings): Confirmation['verdict'] {
  const { differences, missed, otherMissed } = findings;
  if (missed.length > 0) return otherMissed.length > 0 ? 'unclear' : 'worse';
  const has = (verdict: string): boolean => differences.some((one) => one.verdict === verdict);
  const gain = otherMissed.length > 0 || (has('better') && !has('worse'));
  if (gain) return failsMore(findings) ? 'unclear' : 'better';
  return has('worse') && !has('better') ? 'worse' : 'unclear';
}

/**
 * The measurements that would show the clearest difference, if it is as large as it looks. A difference that looks
 * smaller than half of today's margin could take any number, so the count is for one of that size.
 */
function moreToTell(
  differences: readonly ConfirmedDifference[],
  pairs: number,
  critical: number,
): { measurements: number; difference: ConfirmedDifference; size: number } | null {
  const options = differences.flatMap((difference) => {
    const margin = (difference.interval[1] - difference.interval[0]) / 2;
    if (margin === 0) return [];
    const size = Math.max(Math.abs(difference.change), margin / 2);
    // With many pairs, the critical value falls to about this.
    const errors = ((Math.min(critical, 2.7) + POWER) * margin) / critical / size;
    const more = Math.max(1, pairs * errors * errors - pairs);
    return { measurements: 10 * Math.ceil(more / 5), difference, size };
  });
  return options.sort((a, b) => a.measurements - b.measurements)[0] ?? null;
}
