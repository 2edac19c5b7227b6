import { measurementCount, noiseIn, varies } from '../../analysis/uncertainty';
import { asText, own, type Json } from '../../base/json';
import { shorten } from '../../base/wording';
import { baseOf, linesChanged, type LineCounts } from '../../formats/code/changes';
import { hasCode } from '../../problem/code/files';
import { domainOf } from '../../problem/parameters/table';
import { describeMisses, requiredMetrics } from '../../problem/requirements';
import type { Objective, Problem } from '../../problem/schema';
import { hasNumbers, isValid, numbersOf, type Candidate } from '../../run/candidate';
import { errorOf } from '../../run/noise/state';
import type { RunState } from '../../run/state/state';
import { whySuspect } from '../../searches/pareto/code/suspicion';
import { formatError, formatNumber } from '../controls/format';
import type { Moment } from '../run/moment';
import { AUTHOR_LABELS, standingOf } from './standing';

export interface Column {
  readonly key: string;
  readonly name: string;
  readonly unit?: string;
  readonly numeric?: boolean;
  /** In pixels, and fixed, so that nothing moves as rows scroll or arrive. */
  readonly width: number;
  /** The first click on a column to maximise puts the largest first. */
  readonly descendingFirst?: boolean;
  /** Undefined where the candidate has none. Such rows sort last in both directions. */
  readonly valueOf: (candidate: Candidate) => string | number | undefined;
  readonly textOf?: (candidate: Candidate) => string;
}

export interface Sort {
  readonly key: string;
  readonly descending: boolean;
}

function widthFor(least: number, ...texts: readonly string[]): number {
  const widest = texts.reduce((most, text) => Math.max(most, 36 + 6.8 * text.length), least);
  return Math.min(260, widest);
}

export function columnsOf(moment: Moment): Column[] {
  const { objectives, parameters } = moment.state.problem;
  const idWidth = moment.state.candidates.length > 999 ? 72 : 48;
  return [
    { key: 'id', name: '#', numeric: true, width: idWidth, valueOf: ({ id }) => id },
    {
      key: 'standing',
      name: 'Status',
      width: hasCode(parameters) ? 160 : moment.state.problem.requirements?.length ? 136 : 124,
      valueOf: (candidate) => standingOf(candidate, moment).rank,
      textOf: (candidate) =>
        standingOf(candidate, moment).label + (whySuspect(moment.state, candidate) ? ', too good?' : ''),
    },
    ...objectives.map((objective) => objectiveColumn(moment.state, objective)),
    ...meanColumns(moment.state),
    ...requirementColumns(moment.state.problem),
    ...codeColumns(moment.state),
    ...Object.entries(parameters).flatMap(([name, parameter]): Column | [] => {
      const { range, choices, code, show = asText } = domainOf(parameter);
      if (code) return [];
      const decimal = range?.whole === false;
      return {
        key: `parameter:${name}`,
        name,
        unit: parameter.unit,
        numeric: Boolean(range ?? choices?.numeric),
        width:
          range || choices ? widthFor(decimal ? 92 : 72, name, ...(choices?.listed.map(asText) ?? [])) : 360,
        valueOf: ({ config }) => {
          const value = own(config, name);
          return value === undefined || typeof value === 'number' ? value : shorten(show(value), 200);
        },
        textOf: decimal ? ({ config }) => inFewDigits(own(config, name)) : undefined,
      };
    }),
    {
      key: 'generation',
      name: 'Generation',
      numeric: true,
      width: 106,
      valueOf: ({ generation }) => generation,
    },
    { key: 'author', name: 'Author', width: 130, valueOf: ({ author }) => AUTHOR_LABELS[author] },
  ];
}

/** Code has no room in a cell, so its idea and the size of its edit stand for it. */
function codeColumns(state: RunState): Column[] {
  const { parameters } = state.problem;
  if (!hasCode(parameters)) return [];
  const counts = (candidate: Candidate): LineCounts =>
    linesChanged(candidate.config, baseOf(state, candidate), parameters);
  return [
    { key: 'idea', name: 'Idea', width: 320, valueOf: ({ reason }) => reason ?? undefined },
    {
      key: 'edit',
      name: 'Edit',
      unit: 'lines',
      width: 88,
      valueOf: (candidate) => counts(candidate).added + counts(candidate).removed,
      textOf(candidate) {
        const { added, removed } = counts(candidate);
        if (candidate.refused !== undefined) return 'refused';
        return added + removed === 0 ? '' : `+${added} −${removed}`;
      },
    },
  ];
}

/** In a noisy run, the column holds each estimate with its standard error. */
function objectiveColumn(state: RunState, { name, unit, goal, target }: Objective): Column {
  const isEstimate = varies(state, name);
  const subtitle =
    [unit, goal === 'target' && `target ${target}`, isEstimate && 'estimate'].filter(Boolean).join(', ') ||
    undefined;
  return {
    key: `objective:${name}`,
    name,
    unit: subtitle,
    numeric: true,
    width: widthFor(isEstimate ? 156 : 88, name, subtitle ?? ''),
    descendingFirst: goal === 'max',
    valueOf: (candidate) => (hasNumbers(candidate) ? own(candidate.objectives, name) : undefined),
    textOf(candidate) {
      if (!hasNumbers(candidate) || !Object.hasOwn(candidate.objectives, name)) return '';
      const error =
        isEstimate && isValid(candidate) && !candidate.outdated
          ? ` ± ${formatError(errorOf(state.noise, candidate, name))}`
          : '';
      return formatNumber(candidate.objectives[name] ?? NaN) + error;
    },
  };
}

/** The plain means behind the estimates of a noisy run, and the number of measurements in them. */
function meanColumns(state: RunState): Column[] {
  if (!noiseIn(state)) return [];
  const means = state.problem.objectives
    .filter(({ name }) => varies(state, name))
    .map(({ name, goal }): Column => ({
      key: `mean:${name}`,
      name,
      unit: 'plain mean',
      numeric: true,
      width: widthFor(96, name),
      descendingFirst: goal === 'max',
      valueOf: (candidate) => (isValid(candidate) ? candidate.means[name] : undefined),
      textOf: (candidate) => (isValid(candidate) ? formatNumber(candidate.means[name] ?? NaN) : ''),
    }));
  const count: Column = {
    key: 'measurements',
    name: 'Measured',
    unit: 'times',
    numeric: true,
    width: 96,
    descendingFirst: true,
    valueOf: (candidate) => (isValid(candidate) ? measurementCount(state, candidate) : undefined),
  };
  return [...means, count];
}

/** A column for each required metric, and one that says by how much a candidate misses the requirements. */
function requirementColumns(problem: Problem): Column[] {
  const { requirements = [] } = problem;
  if (requirements.length === 0) return [];
  const metricColumns = requiredMetrics(problem).map((name): Column => {
    const valueOf = (candidate: Candidate): number | undefined =>
      isValid(candidate) ? own(candidate.metrics, name) : undefined;
    const textOf = (candidate: Candidate): string => {
      const value = valueOf(candidate);
      return value === undefined ? '' : formatNumber(value);
    };
    return { key: `metric:${name}`, name, numeric: true, width: widthFor(88, name), valueOf, textOf };
  });
  const misses: Column = {
    key: 'misses',
    name: 'Misses',
    width: widthFor(120, requirements.map(({ name }) => `${name} by 0.0000`).join(', ')),
    valueOf: (candidate) =>
      isValid(candidate) && candidate.unmet.length > 0
        ? describeMisses(requirements, numbersOf(candidate))
        : undefined,
  };
  return [...metricColumns, misses];
}

/** A long decimal is rounded to fit its cell. The candidate's card and the exports have all its digits. */
function inFewDigits(value: Json | undefined): string {
  const text = shorten(asText(value ?? ''), 200);
  return typeof value === 'number' && text.length > 9 ? formatNumber(value) : text;
}

const collator = new Intl.Collator('en', { numeric: true });

export function sorted(candidates: readonly Candidate[], column: Column, descending: boolean): Candidate[] {
  return candidates
    .map((candidate) => ({ candidate, value: column.valueOf(candidate) }))
    .sort(({ value: a }, { value: b }) => {
      if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
      const order =
        typeof a === 'number' && typeof b === 'number' ? a - b : collator.compare(String(a), String(b));
      return descending ? -order : order;
    })
    .map(({ candidate }) => candidate);
}
