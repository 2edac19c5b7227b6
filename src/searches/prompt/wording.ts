import { counted, rounded } from '../../base/wording';
import { mean } from '../../numeric/paired';
import type { RowResult, Verdict } from './state/records';
import {
  idsOf,
  promptById,
  resultOn,
  scoreOn,
  SEED,
  type Evolution,
  type Iteration,
  type Prompt,
} from './state/state';

/** The words that the page and the command line share. All of them are computed. */
export const STANDINGS: Readonly<Record<Prompt['standing'], string>> = {
  trying: 'Being tried',
  refused: 'Refused',
  rejected: 'Rejected',
  accepted: 'Accepted',
  passed: 'Built on',
  validating: 'Being validated',
  behind: 'Partly validated',
  validated: 'Validated',
};

export const ERROR_SOURCES: Readonly<Record<NonNullable<RowResult['error']>['source'], string>> = {
  task: 'the task model',
  metric: 'the metric',
  evaluator: 'the evaluator',
};

const brief = (value: number): number => rounded(value, 3);

/** Why a candidate was accepted or rejected, and what became of it. */
export function describeDecision(evolution: Evolution, id: number): string {
  const prompt = promptById(evolution, id);
  return [describeJudgement(evolution, prompt), describeStanding(evolution, prompt)]
    .filter(Boolean)
    .join(' ');
}

function describeJudgement({ iterations, problem }: Evolution, { judgement, iteration }: Prompt): string {
  if (!judgement) return '';
  const { accepted, total, parentTotals, overCost } = judgement;
  const { rows = [], kind } = iterations[iteration] ?? {};
  const where = `On ${counted(rows.length, kind === 'reflection' ? 'training row' : 'validation row')}`;
  const totals = `${where} it totalled ${brief(total)}, and its ${parentTotals.length > 1 ? 'parents' : 'parent'} ${parentTotals.map(brief).join(' and ')}`;
  if (overCost !== undefined)
    return `${totals}. It costs $${brief(overCost)} a row, over the cap of $${problem.maxCostPerRow}, so it was rejected.`;
  if (accepted) return `${totals}, so it was accepted.`;
  return `${totals}. It had to be ${kind === 'reflection' ? 'strictly better' : 'as good as both'}, so it was rejected.`;
}

function describeStanding(evolution: Evolution, { id, standing, rival, score }: Prompt): string {
  const rows = idsOf(evolution.problem, 'validation');
  const seen = rows.filter((row) => resultOn(evolution, id, row));
  const meanOf = (who: number): number => brief(mean(seen.map((row) => scoreOn(evolution, who, row) ?? NaN)));
  switch (standing) {
    case 'refused':
      return 'It was not scored.';
    case 'accepted':
      return 'The search goes on from it, and then validates it or a better descendant.';
    case 'passed':
      return 'Its own child did better again, and took its place in the line for validation.';
    case 'validating':
      return `It has been scored on ${seen.length} of ${counted(rows.length, 'validation row')}, and can't be the best until it has them all.`;
    case 'behind':
      return `Validation stopped after ${seen.length} of ${counted(rows.length, 'row')}, where its mean was ${meanOf(id)} and that of candidate ${rival} was ${meanOf(rival ?? id)}.`;
    case 'validated':
      return `Its mean on ${counted(seen.length, 'validation row')} is ${brief(score ?? NaN)}.`;
    default:
      return '';
  }
}

/** One line for what an iteration did. */
export function describeIteration(evolution: Evolution, { child, skip, validates }: Iteration): string {
  const outcome = (id: number): string => {
    const { standing, score } = promptById(evolution, id);
    return `candidate ${id} ${score === null ? STANDINGS[standing].toLowerCase() : `validated at ${brief(score)}`}`;
  };
  return [
    skip?.message.replace(/\.$/, '').replace(/^./, (first) => first.toLowerCase()),
    ...[...new Set([child, validates])].map((id) => id && outcome(id)),
  ]
    .filter(Boolean)
    .join('; ');
}

export function headlineOf({ verdict, candidate }: Verdict): string {
  if (candidate === SEED) return 'Nothing beat the seed';
  return {
    better: 'Better than the seed',
    unclear: 'No clear difference from the seed',
    worse: 'Worse than the seed',
  }[verdict];
}

export function describeVerdict(test: Verdict): string {
  const { seed, best, interval, verdict, candidate, rows, errors, reused } = test;
  const signed = (value: number): string => `${value < 0 ? '−' : '+'}${rounded(Math.abs(value), 2)}`;
  const where = `On ${counted(rows, 'test row')} that the search never saw`;
  return [
    candidate === SEED
      ? `${where}, the seed scores ${brief(seed)}.`
      : `${where}, candidate ${candidate} scores ${brief(best)} and the seed ${brief(seed)}. The difference lies between ${interval.map(signed).join(' and ')}, with 95% confidence.`,
    verdict === 'unclear' && candidate !== SEED && 'That could be chance. More test rows would narrow it.',
    errors > 0 && `${counted(errors, 'row')} had an error, which counts as the worst score.`,
    reused && 'These rows were used for an earlier verdict, so this one is weaker evidence.',
  ]
    .filter(Boolean)
    .join(' ');
}
