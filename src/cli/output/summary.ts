import { frontWithBest, referenceRulesOut } from '../../analysis/best';
import { describeUnreported } from '../../analysis/requirements';
import type { CandidateResult, RunResult } from '../../analysis/result';
import { describeSeeds } from '../../analysis/seeds';
import { describeMissingReports, describeSavings } from '../../analysis/steps';
import { describeNoise, noiseIn, varies, withError } from '../../analysis/uncertainty';
import {
  describeConfirmation,
  isConfirmedGain,
  missingVerdict,
  standingConfirmations,
} from '../../analysis/verdicts';
import { describeSetup } from '../../analysis/warnings';
import { counted, rounded, shorten } from '../../base/wording';
import { hasCode, withoutCode } from '../../problem/code/files';
import { programKey } from '../../problem/code/keys';
import { describeGoal } from '../../problem/objectives';
import { isFailed } from '../../run/candidate';
import { endsInTraceback, groupByCause, mainLineOf } from '../../run/causes';
import { seedConfirmation } from '../../run/noise/claim';
import type { RunState } from '../../run/state/state';
import { describeUsage } from '../../run/usage';
import { WITH_FLAGS, type Advice } from './advice';
import { nearestLines, requirementLines } from './requirements';
import { howToGetVerdict } from './verdict';

const CAUSES_SHOWN = 5;

/** The result for a person: the front as a table, the best config, and what it all cost. */
export function summaryOf(state: RunState, result: RunResult, advice = WITH_FLAGS): string {
  const { candidates, best, evaluations, cacheHits, usage } = result;
  const members = frontWithBest(state).flatMap(({ id }) => candidates[id - 1] ?? []);
  const chosen = best === null ? undefined : candidates[best - 1];
  const within = referenceRulesOut(state, state.front) ? ' of those that reach the reference point' : '';
  const described = missingVerdict(state) ? null : seedConfirmation(state);
  const spent = [
    counted(evaluations, 'evaluation'),
    ...(cacheHits > 0 ? [counted(cacheHits, 'cache hit')] : []),
  ];
  return [
    chosen ? frontTable(state, members, chosen) : (nearestLines(state) ?? 'No candidate is valid.'),
    chosen
      ? `Best (*), ${isConfirmedGain(state, chosen.id) ? 'confirmed' : `the most balanced${within}`}: ${describeChosen(state, chosen)}`
      : '',
    suspectLines(state, members),
    describeSetup(state) ?? '',
    excludedLine(candidates),
    stoppedLine(state, advice),
    describeMissingReports(state) ?? '',
    boundLines(result, advice),
    requirementLines(result),
    describeUnreported(state) ?? '',
    failureLines(state),
    beliefLines(result),
    [
      hypervolumeLine(result),
      noiseLine(state),
      describeSeeds(state) ?? '',
      howToGetVerdict(state, advice) ?? '',
      ...standingConfirmations(state)
        .filter((one) => one !== described)
        .map((one) => describeConfirmation(state, one)),
      authorsLine(result),
      `${[...spent, ...describeUsage(usage)].join(', ')}.`,
    ]
      .filter(Boolean)
      .join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** Code is too long to print, so its candidate is only named. */
function describeChosen({ problem: { parameters } }: RunState, { id, config }: CandidateResult): string {
  if (!hasCode(parameters)) return JSON.stringify(config);
  const values = JSON.stringify(withoutCode(parameters, config));
  return `candidate ${id}${values === '{}' ? '' : `, with ${values}`}. For its code, use "paretoscope export LOG --format patch".`;
}

/** Members that differ only in their values share a line, since there is one program to read. */
function suspectLines({ problem }: RunState, members: readonly CandidateResult[]): string {
  const suspects = members.filter(({ suspect }) => suspect);
  const programs = suspects.map(({ config }) => programKey(config, problem.parameters));
  const lines = suspects.flatMap(({ id, suspect }, index) => {
    const [first, ...others] = suspects.filter((_, other) => programs[other] === programs[index]);
    const also = others.length > 0 ? ` The same code is in ${others.map((one) => one.id).join(', ')}.` : '';
    return first?.id === id ? `  ${id}: ${suspect}${also}` : [];
  });
  const heading = 'Too good to be true? Read the code of these, since it may fool the measurement:';
  return lines.length > 0 ? [heading, ...lines].join('\n') : '';
}

function stoppedLine(state: RunState, advice: Advice): string {
  const savings = describeSavings(state);
  return savings ? `${savings} To measure one in full, ${advice.measureInFull}.` : '';
}

function frontTable(state: RunState, members: readonly CandidateResult[], best: CandidateResult): string {
  const { objectives, parameters } = state.problem;
  const isCounted = noiseIn(state) !== null;
  const valuesOf = (candidate: CandidateResult): number[] =>
    objectives.map(({ name }) => candidate.estimates?.[name]?.value ?? candidate.objectives?.[name] ?? NaN);
  const cellsOf = (candidate: CandidateResult): string[] =>
    valuesOf(candidate).map((value, axis) =>
      withError(value, candidate.estimates?.[objectives[axis]?.name ?? '']?.error ?? 0),
    );
  const header = [
    'id',
    ...objectives.map(
      ({ name, unit, ...goal }) => `${name} (${unit ? `${unit}, ` : ''}${describeGoal(goal)})`,
    ),
    ...(isCounted ? ['measured'] : []),
    hasCode(parameters) ? 'idea' : 'config',
  ];
  const rows = members
    .toSorted((a, b) => (valuesOf(a)[0] ?? 0) - (valuesOf(b)[0] ?? 0))
    .map((member) => [
      `${member === best ? '* ' : ''}${member.id}`,
      ...cellsOf(member),
      ...(isCounted ? [`${member.measurements}×`] : []),
      shorten(
        [
          ...Object.entries(withoutCode(parameters, member.config)).map(
            ([name, value]) => `${name}=${JSON.stringify(value)}`,
          ),
          ...(hasCode(parameters) ? [member.reason ?? `(${member.author})`] : []),
        ].join(hasCode(parameters) ? '; ' : ' '),
        200,
      ),
    ]);
  const table = [header, ...rows];
  const widths = header
    .slice(0, -1)
    .map((_, column) => table.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0));
  return table
    .map((row) => row.map((cell, column) => cell.padStart(widths[column] ?? 0)).join('  '))
    .join('\n');
}

function noiseLine(state: RunState): string {
  const hasEstimates = state.problem.objectives.some(({ name }) => varies(state, name));
  const legend = hasEstimates ? ' The table has estimates ± their standard errors.' : '';
  return (describeNoise(state) ?? '') + legend;
}

function excludedLine(candidates: readonly CandidateResult[]): string {
  const { length } = candidates.filter(({ excluded }) => excluded !== null);
  const what =
    length === 1
      ? 'does not apply to the problem as it stands. It teaches'
      : 'do not apply to the problem as it stands. They teach';
  return length > 0 ? `${counted(length, 'result')} ${what} the search from off the front.` : '';
}

function boundLines({ pressedBounds }: RunResult, advice: Advice): string {
  const lines = pressedBounds.map(({ text, bound, suggested }) => `${text} Try ${bound}: ${suggested}.`);
  const how = `To widen a range, ${advice.widenRange}.`;
  return lines.length > 0 ? [...lines, how].join('\n') : '';
}

/** Failures that differ only in their numbers share a line, which shows the latest of them. */
function failureLines(state: RunState): string {
  const lines = groupByCause(state.candidates.filter(isFailed)).map(({ phase, candidates }) => {
    const messages = candidates.map(({ failure: { message } }) =>
      endsInTraceback(message) ? mainLineOf(message) : message,
    );
    const differ = new Set(messages).size > 1 ? ' (the numbers vary)' : '';
    return `  ${candidates.length} × ${phase}: ${shorten(messages.at(-1) ?? '', 160).replaceAll('\n', '\n      ')}${differ}`;
  });
  const rest =
    lines.length > CAUSES_SHOWN ? [`  and ${counted(lines.length - CAUSES_SHOWN, 'other cause')}`] : [];
  return lines.length > 0 ? ['Failures:', ...lines.slice(0, CAUSES_SHOWN), ...rest].join('\n') : '';
}

function beliefLines({ beliefs }: RunResult): string {
  const lines = beliefs.map(
    ({ status, text, by, evidence }) =>
      `  ${status.padEnd(8)}  ${text} (${by === 'user' ? 'yours' : "the model's"})\n${' '.repeat(12)}${evidence}`,
  );
  return lines.length > 0 ? ['Beliefs, with the computed evidence:', ...lines].join('\n') : '';
}

function authorsLine({ authors }: RunResult): string {
  const parts = authors.map(
    ({ author, fairShare, evaluations, screened }) =>
      `${author} ${Math.round(100 * fairShare)}% (${counted(evaluations, 'evaluation')}${screened > 0 ? `, ${screened} screened out` : ''})`,
  );
  return parts.length > 1 ? `Share of the progress: ${parts.join(', ')}.` : '';
}

function hypervolumeLine({ hypervolume, hypervolumeEstimated, reference }: RunResult): string {
  if (!reference) return '';
  const point = Object.entries(reference.point).map(([name, value]) => `${name} ${rounded(value, 5)}`);
  const size = `${hypervolumeEstimated ? 'about ' : ''}${rounded(hypervolume, 5)}`;
  return `Hypervolume ${size}, from the ${reference.derived ? 'derived ' : ''}reference point ${point.join(', ')}.`;
}
