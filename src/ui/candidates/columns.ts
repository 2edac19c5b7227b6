import { asText, own, type Json } from '../../base/json';
import { shorten } from '../../base/wording';
import { domainOf } from '../../problem/parameters/table';
import type { Candidate } from '../../run/candidate';
import { formatNumber } from '../controls/format';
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
      width: 124,
      valueOf: (candidate) => standingOf(candidate, moment).rank,
      textOf: (candidate) => standingOf(candidate, moment).label,
    },
    ...objectives.map(({ name, unit, goal }): Column => ({
      key: `objective:${name}`,
      name,
      unit,
      numeric: true,
      width: widthFor(88, name, unit ?? ''),
      descendingFirst: goal === 'max',
      valueOf: (candidate) => (candidate.status === 'valid' ? candidate.objectives[name] : undefined),
      textOf: (candidate) =>
        candidate.status === 'valid' ? formatNumber(candidate.objectives[name] ?? NaN) : '',
    })),
    ...Object.entries(parameters).map(([name, parameter]): Column => {
      const { range, choices } = domainOf(parameter);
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
          return value === undefined || typeof value === 'number' ? value : shorten(asText(value), 200);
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
