import { own } from '../../../base/json';
import { counted, rounded, shorten } from '../../../base/wording';
import { mean, sum } from '../../../numeric/paired';
import { deviationOf, studentCritical } from '../../../numeric/student';
import { isExcluded, type Candidate } from '../../../run/candidate';
import { mainLineOf } from '../../../run/causes';
import { decidingNames } from '../../../run/noise/state';
import type { SetupChange, SetupVerdict } from '../../../run/setup/state';
import { ROUNDING } from '../../../run/state/fold-candidates';
import type { RunState } from '../../../run/state/state';
import { isValidUnder, measuredUnder, pairsBetween, valuesUnder, type SetupPair } from './pairs';

/** The chance that noise alone is taken for a move. The deciding numbers, and two tests of each, share it. */
const FALSE_ALARMS = 0.04;

/** The scatter of one measurement about its candidate's mean under one set-up. A shift between two is no part of it. */
interface Scatter {
  readonly size: number;
  readonly relative: boolean;
  readonly freedom: number;
}

/** Whether the results have moved, or null while no candidate has been measured under both set-ups. */
export function verdictOnSetups(state: RunState, change: SetupChange): SetupVerdict | null {
  const earlier = state.candidates.filter((one) => isValidUnder(one, change.from));
  if (earlier.length === 0) {
    // Results from set-ups before that one stay outdated.
    return { moved: change.from > 0, candidates: [], text: 'The earlier set-up had given no valid result.' };
  }
  const compared = earlier.filter((one) => measuredUnder(one, change.to).length > 0);
  if (compared.length === 0 && earlier.every(isExcluded)) {
    const text = 'None of the earlier results applies to the revised problem, so none was measured again.';
    return { moved: true, candidates: [], text };
  }
  if (compared.length === 0) return null;

  const names = decidingNames(state.problem);
  const noisy = state.problem.evaluator.noisy ?? state.repeatability === 'varies';
  const moves = names.map((name) => moveIn(state, change, name, FALSE_ALARMS / names.length));
  const move = moves.find(Boolean) ?? newFailure(compared, change, noisy);
  const measured = `${counted(compared.length, 'candidate')} ${compared.length === 1 ? 'was' : 'were'} measured again`;
  const same = noisy ? 'the results are within the noise' : 'the results are the same';
  return {
    moved: move !== null,
    candidates: compared.map(({ id }) => id),
    text: move ? `${measured}, and the results have moved: ${move}.` : `${measured}, and ${same}.`,
  };
}

/** The clearest example of a move in one number, in words, or null if it has not moved. */
function moveIn(state: RunState, change: SetupChange, name: string, falseAlarms: number): string | null {
  const pairs = pairsBetween(state, change.from, change.to, name);
  const scatter = scatterIn(state, change, name);
  const shiftOf = ({ candidate }: SetupPair): number =>
    own(change.corrections.get(candidate)?.shifts ?? {}, name) ?? 0;
  const gaps = pairs.map((pair) => {
    const [measured, after] = [mean(pair.before), mean(pair.after)];
    // The front was picked for its good results, so its estimates stand in for them, or lost luck would look like a move.
    const before = scatter.size > 0 ? measured + shiftOf(pair) : measured;
    const unit = scatter.relative ? Math.min(measured, after) : 1;
    const error = scatter.size * unit * Math.sqrt(1 / pair.before.length + 1 / pair.after.length);
    const gap = Math.abs(after - before) > ROUNDING * Math.abs(before) ? after - before : 0;
    return { candidate: pair.candidate, measured, after, errors: error > 0 ? gap / error : gap };
  });
  const [largest] = gaps.toSorted((a, b) => Math.abs(b.errors) - Math.abs(a.errors));
  if (!largest) return null;

  const critical = (tests: number): number =>
    scatter.size > 0 ? studentCritical(1 - falseAlarms / 2 / tests, Math.max(2, scatter.freedom)) : 0;
  const together = sum(gaps.map(({ errors }) => errors)) / Math.sqrt(gaps.length);
  if (Math.abs(together) <= critical(1) && Math.abs(largest.errors) <= critical(gaps.length)) return null;
  const digits = rounded(largest.measured) === rounded(largest.after) ? 12 : 4;
  return `${name} of candidate ${largest.candidate} went from ${rounded(largest.measured, digits)} to ${rounded(largest.after, digits)}`;
}

/** A number that the earlier set-up repeated exactly has no scatter, whatever the new one does. */
function scatterIn({ candidates, problem }: RunState, { from, to }: SetupChange, name: string): Scatter {
  const samplesUnder = (setup: number): number[][] => candidates.map((one) => valuesUnder(one, setup, name));
  const [before, after] = [samplesUnder(from), samplesUnder(to)];
  const relative = [...before, ...after].flat().every((value) => value > 0);
  const pooled = (samples: readonly number[][]): Scatter => {
    const repeated = samples.filter((values) => values.length > 1);
    const freedom = sum(repeated.map((values) => values.length - 1));
    const squares = repeated.map((values) => {
      const deviation = deviationOf(values) / (relative ? mean(values) : 1);
      return deviation * deviation * (values.length - 1);
    });
    return { size: freedom > 0 ? Math.sqrt(sum(squares) / freedom) : 0, relative, freedom };
  };
  const old = pooled(before);
  const wasExact = !(problem.evaluator.noisy ?? (old.freedom === 0 || old.size > 0));
  if (wasExact) return { ...old, size: 0 };
  // The scatter of values in larger units would hide their own move, unless it is taken as a share of the value.
  return relative || old.freedom < 2 ? pooled([...before, ...after]) : old;
}

/** A noisy evaluator may fail now and then, so most candidates must fail before that counts as a move. */
function newFailure(compared: readonly Candidate[], { to }: SetupChange, noisy: boolean): string | null {
  const failing = compared.filter((one) => !isValidUnder(one, to));
  const [first] = failing;
  if (!first || (noisy && 2 * failing.length <= compared.length)) return null;
  const message = measuredUnder(first, to).find((one) => one.status === 'failed')?.failure.message ?? '';
  return `candidate ${first.id} now fails (${shorten(mainLineOf(message), 120)})`;
}
