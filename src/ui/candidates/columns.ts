import { measurementCount, noiseIn, varies } from '../../analysis/uncertainty';
import { asText, own } from '../../base/json';
import { shorten } from '../../base/wording';
import { baseOf, linesChanged, type LineCounts } from '../../formats/code/changes';
import { hasCode } from '../../problem/code/files';
import { domainOf } from '../../problem/parameters/table';
import { describeMisses, requiredMetrics } from '../../problem/requirements';
import type { Objective } from '../../problem/schema';
import { hasNumbers, isStopped, isValid, numbersOf, type Candidate } from '../../run/candidate';
import { errorOf } from '../../run/noise/state';
import type { RunState } from '../../run/state/state';
import { whySuspect } from '../../searches/pareto/code/suspicion';
import type { Moment } from '../run/moment';
import { evenDigits } from './digits';
import { AUTHOR_LABELS, standingOf } from './standing';

export interface Column {
  readonly key: string;
  readonly name: string;
  readonly unit?: string;
  readonly numeric?: boolean;
  /** In pixels, and fixed, so that nothing moves as rows scroll or arrive. */
  readonly width: number;
  /** It takes the width that the other columns leave, and `width` at least. */
  readonly stretches?: boolean;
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
  const { state } = moment;
  const { objectives, parameters, steps, requirements } = state.problem;
  const idWidth = state.candidates.length > 999 ? 72 : 48;
  return [
    { key: 'id', name: '#', numeric: true, width: idWidth, valueOf: ({ id }) => id },
    {
      key: 'standing',
      name: 'Status',
      width: steps ? 176 : hasCode(parameters) ? 160 : requirements?.length ? 136 : 124,
      valueOf: (candidate) => standingOf(candidate, moment).rank,
      textOf: (candidate) =>
        standingOf(candidate, moment).label +
        (isStopped(candidate) && candidate.stop.step > 0 ? ` at step ${candidate.stop.step}` : '') +
        (whySuspect(state, candidate) ? ', too good?' : ''),
    },
    ...objectives.map((objective) => objectiveColumn(state, objective)),
    ...meanColumns(state),
    ...requirementColumns(state),
    ...codeColumns(state),
    ...Object.entries(parameters).flatMap(([name, parameter]): Column | [] => {
      const { range, choices, code, show = asText } = domainOf(parameter);
      if (code) return [];
      const decimal = range?.whole === false;
      const valueOf: Column['valueOf'] = ({ config }) => {
        const value = own(config, name);
        return value === undefined || typeof value === 'number' ? value : shorten(show(value), 200);
      };
      return {
        key: `parameter:${name}`,
        name,
        unit: parameter.unit,
        numeric: Boolean(range ?? choices?.numeric),
        width:
          range || choices ? widthFor(decimal ? 92 : 72, name, ...(choices?.listed.map(asText) ?? [])) : 360,
        valueOf,
        textOf: decimal ? inEvenDigits(state, valueOf) : undefined,
      };
    }),
    {
      key: 'generation',
      name: 'Generation',
      numeric: true,
      width: 106,
      valueOf: ({ generation }) => generation,
    },
    { key: 'author', name: 'Author', width: 140, valueOf: ({ author }) => AUTHOR_LABELS[author] },
  ];
}

/** Code has no room in a cell, so its idea and the size of its edit stand for it. */
function codeColumns(state: RunState): Column[] {
  const { parameters } = state.problem;
  if (!hasCode(parameters)) return [];
  const counts = (candidate: Candidate): LineCounts =>
    linesChanged(candidate.config, baseOf(state, candidate), parameters);
  return [
    { key: 'idea', name: 'Idea', width: 180, stretches: true, valueOf: ({ reason }) => reason ?? undefined },
    {
      key: 'edit',
      name: 'Edit',
      unit: 'lines',
      width: 84,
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
  const valueOf: Column['valueOf'] = (candidate) =>
    hasNumbers(candidate) ? own(candidate.objectives, name) : undefined;
  const valueText = inEvenDigits(state, valueOf);
  const errorOn = (candidate: Candidate): number | undefined =>
    isEstimate && isValid(candidate) && !candidate.outdated
      ? errorOf(state.noise, candidate, name)
      : undefined;
  // A standard error has two digits, since it is itself only roughly known.
  const errorText = evenDigits(
    state.candidates.slice(0, SAMPLED).flatMap((one) => errorOn(one) ?? []),
    2,
  );
  const subtitle =
    [unit, goal === 'target' && `target ${target}`, isEstimate && 'estimate'].filter(Boolean).join(', ') ||
    undefined;
  return {
    key: `objective:${name}`,
    name,
    unit: subtitle,
    numeric: true,
    // A failure's cause is written across the objectives' columns, so a single one is wide.
    width: widthFor(isEstimate || state.problem.objectives.length === 1 ? 156 : 88, name, subtitle ?? ''),
    descendingFirst: goal === 'max',
    valueOf,
    textOf(candidate) {
      const error = errorOn(candidate);
      return valueText(candidate) + (error === undefined ? '' : ` ± ${errorText(error)}`);
    },
  };
}

/** The plain means behind the estimates of a noisy run, and the number of measurements in them. */
function meanColumns(state: RunState): Column[] {
  if (!noiseIn(state)) return [];
  const means = state.problem.objectives
    .filter(({ name }) => varies(state, name))
    .map(({ name, goal }): Column => {
      const valueOf: Column['valueOf'] = (one) => (isValid(one) ? one.means[name] : undefined);
      return {
        key: `mean:${name}`,
        name,
        unit: 'plain mean',
        numeric: true,
        width: widthFor(96, name),
        descendingFirst: goal === 'max',
        valueOf,
        textOf: inEvenDigits(state, valueOf),
      };
    });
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
function requirementColumns(state: RunState): Column[] {
  const { problem } = state;
  const { requirements = [] } = problem;
  if (requirements.length === 0) return [];
  const metricColumns = requiredMetrics(problem).map((name): Column => {
    const valueOf = (candidate: Candidate): number | undefined =>
      isValid(candidate) ? own(candidate.metrics, name) : undefined;
    const textOf = inEvenDigits(state, valueOf);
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

/** The first candidates set a column's decimals, so that these stand still as more arrive. */
const SAMPLED = 200;

/** Gives a column of numbers even decimals. The candidate's card and the exports have all the digits of a config. */
function inEvenDigits(state: RunState, valueOf: Column['valueOf']): (candidate: Candidate) => string {
  const sample = state.candidates.slice(0, SAMPLED).map(valueOf);
  const format = evenDigits(sample.filter((value) => typeof value === 'number'));
  return (candidate) => {
    const value = valueOf(candidate);
    return typeof value === 'number' ? format(value) : (value ?? '');
  };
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
