import { capitalised, counted, rounded } from '../../../base/wording';
import { describeRequirement, type Requirement } from '../../../problem/requirements';
import type { Objective } from '../../../problem/schema';
import { validSeeds } from '../../../run/noise/claim';
import type { Confirmation, ConfirmedDifference } from '../../../run/noise/confirmation';
import type { RunState } from '../../../run/state/state';

/** What the fresh measurements showed of a candidate, and of the other that it was compared with. */
export interface Findings {
  /** Empty if too few pairs gave results. */
  readonly differences: readonly ConfirmedDifference[];
  readonly failures: number;
  readonly otherFailures: number;
  readonly missed: readonly Requirement[];
  readonly otherMissed: readonly Requirement[];
}

/** Whether the candidate failed so much more often than the other that no gain is claimed for it. */
export function failsMore({
  failures,
  otherFailures,
}: Pick<Findings, 'failures' | 'otherFailures'>): boolean {
  return failures > otherFailures + 1;
}

/**
 * The findings in plain words, such as "12% lower time (8 to 16%), same size." Missed requirements and repeated
 * failures overrule the objectives, so they come first.
 */
export function describeFindings(
  objectives: readonly Objective[],
  { differences, failures, otherFailures, missed, otherMissed }: Findings,
  next: { measurements: number; difference: ConfirmedDifference; size: number } | null,
): string {
  const unitOf = ({ name, relative }: ConfirmedDifference): string => {
    const unit = objectives.find((objective) => objective.name === name)?.unit;
    return relative ? '%' : unit ? ` ${unit}` : '';
  };
  const targetOf = ({ name }: ConfirmedDifference): number | undefined =>
    objectives.find((objective) => objective.name === name && objective.goal === 'target')?.target;
  const limits = (list: readonly Requirement[]): string => list.map(describeRequirement).join(' and ');
  const shownFirst = differences.toSorted(
    (a, b) => Number(a.verdict === 'unclear') - Number(b.verdict === 'unclear'),
  );
  const failed =
    failures + otherFailures > 0 &&
    `${counted(failures, 'measurement')} of it failed, and ${otherFailures} of the other`;
  const overruling = [
    missed.length > 0 && `it misses ${limits(missed)}`,
    failsMore({ failures, otherFailures }) && failed,
    otherMissed.length > 0 && `the other misses ${limits(otherMissed)}`,
  ].filter(Boolean);
  const measured = shownFirst.map((one) => describeDifference(one, unitOf(one), targetOf(one))).join(', ');
  const sentences = [
    ...overruling,
    measured
      ? `${overruling.length > 0 ? 'apart from that, ' : ''}${measured}`
      : 'too few of the fresh measurements gave a result',
    !overruling.includes(failed) && failed,
    next &&
      `about ${next.measurements} more measurements would tell a difference of ${amount(next.size, next.difference)}${unitOf(next.difference)} in ${next.difference.name}`,
  ];
  return sentences.flatMap((sentence) => (sentence ? `${capitalised(sentence)}.` : [])).join(' ');
}

function describeDifference(difference: ConfirmedDifference, unit: string, target?: number): string {
  const { name, change, interval, verdict } = difference;
  const [less, more] =
    target === undefined ? ['lower', 'higher'] : [`nearer to ${target}`, `further from ${target}`];
  const worded = (value: number): string => `${amount(value, difference)}${unit} ${value < 0 ? less : more}`;
  const stated = `${worded(change)} ${target === undefined ? '' : 'in '}${name}`;
  const [low, high] = interval;
  if (low === high) return change === 0 ? `same ${name}` : stated;
  if (verdict === 'unclear')
    return `no difference could be shown in ${name} (from ${worded(low)} to ${worded(high)})`;
  const [near, far] = change < 0 ? [high, low] : [low, high];
  return `${stated} (${amount(near, difference)} to ${amount(far, difference)}${unit})`;
}

function amount(value: number, { relative }: ConfirmedDifference): number {
  return rounded(Math.abs(value) * (relative ? 100 : 1), 2);
}

/** One line that names the two candidates and the verdict. */
export function headlineOf(state: RunState, confirmation: Confirmation): string {
  const { candidate, comparedWith, verdict, objectives } = confirmation;
  const seeds = validSeeds(state);
  const other =
    seeds.length === 1 && seeds[0]?.id === comparedWith ? 'the seed' : `candidate ${comparedWith}`;
  if (verdict !== 'unclear') return `Candidate ${candidate} is ${verdict} than ${other}`;
  const tradesOff = ['better', 'worse'].every((side) => objectives.some((one) => one.verdict === side));
  return tradesOff
    ? `Candidate ${candidate} trades one objective for another against ${other}`
    : `Candidate ${candidate} could not be shown better than ${other}`;
}
