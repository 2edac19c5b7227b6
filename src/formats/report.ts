import { AUTHOR_GROUP_LABELS, authorsOf } from '../analysis/authors/shares';
import { bestIn, frontWithBest, referenceRulesOut } from '../analysis/best';
import { historyOf } from '../analysis/history';
import { applyPreferences, hasLimitOrWeight, neighboursOf, type Preferences } from '../analysis/preferences';
import { describeNearest, describeUnreported, nearestIn } from '../analysis/requirements';
import { describeNoise, measurementCount, varies, withError } from '../analysis/uncertainty';
import { isConfirmedGain, missingVerdict, runVerdict, standingConfirmations } from '../analysis/verdicts';
import { describeSavings } from '../analysis/steps';
import { describeSetup } from '../analysis/warnings';
import { own } from '../base/json';
import { counted, rounded, shorten } from '../base/wording';
import { codeParameters, withoutCode } from '../problem/code/files';
import { showValue } from '../problem/config';
import { describeNarrowing } from '../problem/narrowing';
import { describeLimits, lossOf } from '../problem/objectives';
import { domainOf } from '../problem/parameters/table';
import { combined, describeMargin, describeMisses, describeRequirement } from '../problem/requirements';
import {
  isFailed,
  hasNumbers,
  isValid,
  numbersOf,
  type Candidate,
  type Insight,
  type ValidCandidate,
} from '../run/candidate';
import { groupByCause } from '../run/causes';
import { validSeeds } from '../run/noise/claim';
import { decidingNames, errorOf } from '../run/noise/state';
import { candidateById } from '../run/state/candidates';
import type { RunState } from '../run/state/state';
import { usageOf } from '../run/usage';
import { beliefResults } from '../searches/pareto/beliefs/result';
import { whySuspect } from '../searches/pareto/code/suspicion';
import { headlineOf } from '../searches/pareto/noise/wording';
import { analysePerformance } from '../searches/pareto/proposers/builtin/insights/performance';
import { pressedBounds } from '../searches/pareto/revision/bounds';
import { guidanceOf } from '../searches/pareto/state/state';
import { searchFor } from '../searches/table';
import { axisPairs, frontAsSvg } from './chart/front';
import { escaped } from './chart/markup';
import { describeVersion } from './code/changes';
import { patchOf } from './code/patch';

const MOST_ROWS = 500;
const MOST_CHARTS = 6;

const STYLE = `body{max-width:1100px;margin:0 auto;padding:32px 16px;color:#1b1c22;background:#fff;font:15px/1.5 system-ui,sans-serif;overflow-wrap:anywhere}
h1{margin:0;font-size:26px}h2{margin:36px 0 8px;font-size:17px}h3{margin:18px 0 4px;font-size:14px}p,ul{max-width:860px;margin:6px 0;white-space:pre-line}svg{max-width:100%;height:auto}
div{margin:12px 0;overflow-x:auto}table{border-spacing:0;font-size:13px;font-variant-numeric:tabular-nums}th{color:#53555f;font-weight:500;overflow-wrap:normal}
th,td{padding:5px 16px 5px 0;border-bottom:1px solid #e4e4ea;text-align:left;vertical-align:top}td{white-space:pre-wrap;overflow-wrap:break-word}`;

const paragraph = (text: string | false | null | undefined): string =>
  text ? `<p>${escaped(text)}</p>` : '';
const section = (title: string, ...parts: string[]): string =>
  parts.some(Boolean) ? `<h2>${escaped(title)}</h2>\n${parts.filter(Boolean).join('\n')}` : '';

function table(header: readonly string[], rows: readonly (readonly (string | number)[])[]): string {
  const line = (cells: readonly (string | number)[], tag: string): string =>
    `<tr>${cells.map((cell) => `<${tag}>${tag === 'th' ? escaped(String(cell)).replaceAll('_', '_<wbr>') : escaped(String(cell))}</${tag}>`).join('')}</tr>`;
  const more = paragraph(rows.length > MOST_ROWS && `The first ${MOST_ROWS} of ${rows.length} are listed.`);
  return rows.length === 0
    ? ''
    : `<div tabindex="0"><table>${[line(header, 'th'), ...rows.slice(0, MOST_ROWS).map((row) => line(row, 'td'))].join('\n')}</table></div>${more}`;
}

/** Writes the run and the candidate picked from it as one HTML file, with no script and nothing to load. */
export function reportOf(state: RunState, preferences: Preferences, part: string | null = null): string {
  const { problem, shortlist, front } = state;
  const { usesProposers } = searchFor(problem);
  const pick =
    usesProposers && hasLimitOrWeight(preferences)
      ? applyPreferences(problem, front, preferences).pick
      : bestIn(state);
  const verdict = searchFor(problem).describeVerdict?.(state);
  const shortlisted = shortlist.flatMap(({ id }) => candidateById(state, id) ?? []);
  const notes = shortlist.map(({ note }) => note);
  const body = [
    `<h1>${escaped(problem.name)}</h1>`,
    paragraph(problem.description.trim()),
    paragraph(problem.simulated && 'The measurements are simulated.'),
    paragraph(part && `This report covers the run up to ${part}.`),
    paragraph(summaryOf(state)),
    paragraph(describeSavings(state)),
    paragraph(describeSetup(state)),
    ...pressedBounds(state).map(({ text }) => paragraph(text)),
    runVerdict(state) ? noiseSections(state) : verdict && section(verdict.headline, paragraph(verdict.text)),
    pick ? pickSection(state, pick, preferences) : noPickSection(state, preferences),
    requirementsSection(state, pick),
    frontSection(state, pick),
    section('Shortlist', candidatesTable(state, shortlisted, notes)),
    failuresSection(state),
    insightsSection(state),
    beliefsSection(state),
    steeringSection(state),
    revisionsSection(state),
    usesProposers && progressSection(state),
    section(
      'Parameters',
      usesProposers ? parametersTable(state) : '',
      ...problem.constraints.map((constraint) => paragraph(`Constraint: ${constraint}`)),
    ),
  ];
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${escaped(problem.name)}</title><style>${STYLE}</style></head>
<body><main>
${body.filter(Boolean).join('\n')}
</main></body></html>
`;
}

function summaryOf({ problem, settings, evaluations, calls: made, time }: RunState): string {
  const { calls, costUsd, costEstimated } = usageOf(made);
  const facts = [
    counted(evaluations, searchFor(problem).words.evaluation),
    `${settings.proposer} proposer, random seed ${settings.seed}`,
    calls > 0 && counted(calls, 'model call'),
    calls > 0 && costUsd !== null && `${costEstimated ? 'about ' : ''}$${rounded(costUsd, 3)}`,
    new Date(time).toISOString().slice(0, 10),
  ];
  return facts.filter(Boolean).join(' · ');
}

/** The verdict of each confirmation with its intervals, and what the noise means for the other numbers. */
function noiseSections(state: RunState): string {
  const verdicts = standingConfirmations(state).map((confirmation) => {
    const { candidate, comparedWith, counts, confidence, objectives, text } = confirmation;
    const rows = objectives.map((difference) => {
      const shown = (value: number): string =>
        `${value > 0 ? '+' : ''}${difference.relative ? `${rounded(100 * value, 2)}%` : rounded(value, 3)}`;
      return [
        difference.name,
        rounded(difference.candidate),
        rounded(difference.comparedWith),
        shown(difference.change),
        difference.interval.map(shown).join(' to '),
      ];
    });
    return section(
      headlineOf(state, confirmation),
      paragraph(text),
      table(['objective', `candidate ${candidate}`, `candidate ${comparedWith}`, 'change', 'interval'], rows),
      paragraph(
        `Computed from ${counts.candidate} and ${counts.comparedWith} fresh measurements, with ${Math.round(100 * confidence)}% confidence.${objectives.some(({ relative }) => relative) ? ' A percentage comes from the ratio within each pair, so it can differ from the ratio of the two means.' : ''}`,
      ),
    );
  });
  const noise = describeNoise(state);
  const lack = missingVerdict(state)?.why ?? (verdicts.length === 0 && runVerdict(state));
  return [
    section('No verdict', paragraph(lack)),
    ...verdicts,
    paragraph(
      noise && `${noise} The pick, the front and the charts rest on estimates, and ± gives a standard error.`,
    ),
  ].join('\n');
}

function noPickSection(state: RunState, { limits }: Preferences): string {
  const nearest = nearestIn(state);
  if (nearest)
    return section('No pick', paragraph(describeNearest(state, nearest)), candidatesTable(state, [nearest]));
  const unmet = `No candidate keeps ${describeLimits(state.problem.objectives, limits)}.`;
  return section('No pick', paragraph(state.front.length > 0 ? unmet : 'No candidate is valid.'));
}

function requirementsSection(state: RunState, pick: ValidCandidate | null): string {
  const valid = state.candidates.filter(isValid);
  const rows = combined(state.problem.requirements ?? []).map((requirement) => [
    describeRequirement(requirement),
    `${valid.filter(({ unmet }) => unmet.includes(requirement.name)).length} of ${valid.length}`,
    ...(pick ? [describeMargin(requirement, numbersOf(pick))] : []),
  ]);
  const header = ['requirement', 'candidates that miss it', ...(pick ? ['the pick'] : [])];
  return section('Requirements', paragraph(describeUnreported(state)), table(header, rows));
}

function frontSection(state: RunState, pick: ValidCandidate | null): string {
  const pairs = state.candidates.some(isValid) ? axisPairs(state).slice(0, MOST_CHARTS) : [];
  const charts = pairs.map((axes) => frontAsSvg(state, axes, pick));
  const members = frontWithBest(state).toSorted((a, b) => (a.point[0] ?? 0) - (b.point[0] ?? 0));
  return section('The front', ...charts, candidatesTable(state, members));
}

function failuresSection(state: RunState): string {
  const rows = groupByCause(state.candidates.filter(isFailed)).map(({ candidates, phase, pattern }) => [
    candidates.length,
    phase,
    shorten(candidates.at(-1)?.failure.message ?? pattern, 400),
    attributed(candidates.findLast(({ insight }) => insight)?.insight),
  ]);
  return section('Failures', table(['count', 'phase', 'the latest', 'insight'], rows));
}

function insightsSection(state: RunState): string {
  const { guide } = guidanceOf(state);
  const latest = (kind: 'guide' | 'performance'): Insight | null | undefined =>
    state.generations.findLast((generation) => generation[kind])?.[kind];
  const logged = latest('performance');
  // Later measurements and requirements can make a logged insight false, so a computed one is computed afresh.
  const fresh = logged?.source === 'computed' ? analysePerformance(state) : logged?.text;
  return section(
    'What was learnt',
    passage('Performance', logged && fresh ? { ...logged, text: fresh } : null),
    passage('Constraint guide', guide ? { text: guide, source: 'user' } : latest('guide')),
  );
}

function beliefsSection(state: RunState): string {
  const rows = beliefResults(state).map(({ belief, text, by, status, evidence }) => [
    [text, belief.reason].filter(Boolean).join('\n'),
    `the ${by}`,
    status,
    evidence,
  ]);
  return section('Beliefs', table(['belief', 'stated by', 'status', 'computed evidence'], rows));
}

function steeringSection(state: RunState): string {
  const { aim, narrowings } = guidanceOf(state);
  const narrowed = Object.entries(narrowings).map(([name, narrowing]) => describeNarrowing(name, narrowing));
  return section(
    'Steering',
    paragraph(state.note && `Note: ${state.note}`),
    paragraph(aim && `Aim: ${describeLimits(state.problem.objectives, aim)}`),
    ...narrowed.map((text) => paragraph(`Narrowed: ${text}`)),
  );
}

function revisionsSection({ revisions }: RunState): string {
  const rows = revisions.map(({ before, changes, effects }) => [
    before.evaluations,
    changes.join('\n'),
    effects.join('\n'),
  ]);
  return section(
    'Revisions of the problem',
    table(['after evaluation', 'what changed', 'the results by then'], rows),
  );
}

function progressSection(state: RunState): string {
  const rows = authorsOf(state, historyOf(state)).map(({ author, evaluations, onFront, fairShare }) => [
    AUTHOR_GROUP_LABELS[author],
    evaluations,
    onFront,
    `${Math.round(100 * fairShare)}%`,
  ]);
  const header = ['author', 'evaluations', 'on the front', 'share of the hypervolume'];
  return section(
    'Progress',
    table(header, rows),
    paragraph(
      rows.length > 1 &&
        'Each part of the hypervolume is split equally among the authors whose candidates cover it, whoever came first.',
    ),
  );
}

function parametersTable({ problem }: RunState): string {
  const rows = Object.entries(problem.parameters).map(([name, parameter]) => [
    name,
    domainOf(parameter).describe(),
    parameter.description ?? '',
  ]);
  return table(['name', 'values', 'description'], rows);
}

const SOURCES = { model: 'by the model', computed: 'computed', user: 'by the user' };

function attributed(insight: Insight | null | undefined): string {
  return insight ? `${insight.text} (${SOURCES[insight.source]})` : '';
}

function passage(title: string, words?: { text: string; source: keyof typeof SOURCES } | null): string {
  if (!words) return '';
  const lines = words.text.split('\n').filter((line) => line.trim() !== '');
  const list = `<ul>${lines.map((line) => `<li>${escaped(line.slice(2))}</li>`).join('')}</ul>`;
  return `<h3>${title}, ${SOURCES[words.source]}</h3>${lines.every((line) => /^[-*] /.test(line)) ? list : paragraph(words.text)}`;
}

function pickSection(state: RunState, pick: ValidCandidate, { limits, weights }: Preferences): string {
  const { objectives } = state.problem;
  const weighted = Object.entries(weights)
    .filter(([, weight]) => weight !== 1)
    .map(([name, weight]) => `${name} ${rounded(weight, 2)}`)
    .join(', ');
  const { allowed } = applyPreferences(state.problem, state.front, { limits, weights });
  const limited = describeLimits(objectives, limits);
  const isConfirmed = !hasLimitOrWeight({ limits, weights }) && isConfirmedGain(state, pick.id);
  const rule = isConfirmed
    ? 'Fresh measurements showed that it is better than the seed'
    : searchFor(state.problem).words.whyBest;
  const why = `${rule}${limited && `, among those with ${limited}`}${weighted && `, with the weights ${weighted}`}.`;
  const figures = (other: ValidCandidate): string[] =>
    objectives.map((objective) => {
      const { name, goal } = objective;
      const [value = NaN, base = NaN] = [other.objectives[name], pick.objectives[name]];
      // Only a confirmation may state a gain in a noisy objective.
      if (varies(state, name)) return withError(value, errorOf(state.noise, other, name));
      const shown = String(rounded(value));
      if (goal === 'target') return `${shown} (${rounded(lossOf(objective, value), 2)} from the target)`;
      if (value === base || value === 0) return shown;
      return `${shown} (the pick is ${rounded(Math.abs((100 * (base - value)) / value), 2)}% ${base < value === (goal === 'min') ? 'better' : 'worse'})`;
    });
  const rows = [
    ['the pick', pick] as const,
    ...validSeeds(state)
      .filter(({ outdated }) => !outdated)
      .slice(0, 3)
      .map(
        (seed) =>
          [seed.unmet.length > 0 ? 'the seed, which misses a requirement' : 'the seed', seed] as const,
      ),
    ...neighboursOf(pick, state.front).map((other) => ['a neighbour', other] as const),
  ];
  return section(
    `The pick: candidate ${pick.id}`,
    paragraph(why),
    paragraph(referenceRulesOut(state, allowed) && 'Members that miss the reference point were passed over.'),
    table(
      ['candidate', ...objectives.map(({ name, unit }) => (unit ? `${name} (${unit})` : name))],
      rows.map(([role, other]) => [`${other.id}, ${role}`, ...figures(other)]),
    ),
    table(
      ['parameter', 'value'],
      Object.entries(withoutCode(state.problem.parameters, pick.config)).map(([name, value]) => [
        name,
        showValue(state.problem.parameters, name, value),
      ]),
    ),
    codeOf(state, pick),
  );
}

/** A candidate's idea, and its code as a patch of the seed's. */
function codeOf(state: RunState, candidate: Candidate): string {
  const patch = patchOf(state.problem.parameters, candidate.config);
  if (patch === '') return '';
  const doubt = whySuspect(state, candidate);
  const author = candidate.author.startsWith('model') ? 'by the model' : 'computed';
  return [
    paragraph(doubt && `It may be too good to be true (computed). ${doubt}`),
    paragraph(candidate.reason && `Its idea (${author}): ${candidate.reason}`),
    `<h3>Its changes to the seed</h3><div tabindex="0"><pre>${escaped(patch)}</pre></div>`,
  ].join('');
}

function candidatesTable(
  state: RunState,
  candidates: readonly Candidate[],
  notes?: readonly string[],
): string {
  const { objectives, parameters, requirements = [] } = state.problem;
  const names = Object.keys(parameters);
  const numbers = decidingNames(state.problem);
  const misses = candidates.map((one) => (isValid(one) ? describeMisses(requirements, numbersOf(one)) : ''));
  const anyMisses = misses.some(Boolean);
  const noisy = objectives.map(({ name }) => name).filter((name) => varies(state, name));
  const noiseHeader = noisy.length > 0 ? [...noisy.map((name) => `${name}, estimate`), 'measurements'] : [];
  const noiseCells = (candidate: Candidate): string[] =>
    isValid(candidate) && noisy.length > 0
      ? [
          ...noisy.map((name) =>
            withError(candidate.objectives[name] ?? NaN, errorOf(state.noise, candidate, name)),
          ),
          String(measurementCount(state, candidate)),
        ]
      : noiseHeader.map(() => '');
  return table(
    [
      'id',
      ...(notes ? ['note'] : []),
      ...numbers,
      ...(anyMisses ? ['misses'] : []),
      ...noiseHeader,
      ...names,
    ],
    candidates.map((candidate, index) => [
      candidate.id,
      ...(notes ? [notes[index] ?? ''] : []),
      ...numbers.map((name) => {
        const value = hasNumbers(candidate) ? own(candidate.means, name) : undefined;
        return value === undefined ? '' : rounded(value, 5);
      }),
      ...(anyMisses ? [misses[index] ?? ''] : []),
      ...noiseCells(candidate),
      ...names.map((name) => {
        const value = own(candidate.config, name);
        const file = codeParameters(parameters).find((one) => one.name === name);
        if (file && typeof value === 'string') return describeVersion(file.source, value);
        return value === undefined ? '' : shorten(showValue(state.problem.parameters, name, value), 400);
      }),
    ]),
  );
}
