import { stringify } from 'yaml';
import { bestIn, frontWithBest } from '../analysis/best';
import { candidateResult } from '../analysis/result';
import { runVerdict, standingConfirmations } from '../analysis/verdicts';
import { withPointBeforeExponent } from '../config-files/numbers';
import { doubleQuoted } from '../config-files/quotes';
import type { Candidate } from '../run/candidate';
import { candidateById } from '../run/state/candidates';
import type { RunState } from '../run/state/state';
import { candidatesAsCsv, noiseColumns } from './csv';

export const EXPORT_FORMATS = ['json', 'yaml', 'csv'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];
/** One candidate, the front, all of them, or a selection by id. */
export type ExportScope = 'best' | 'front' | 'all' | { readonly pick: number | null } | readonly number[];

/** Candidates with their objectives and provenance. In JSON and YAML the best is one record, and the others a list. */
export function exportCandidates(state: RunState, scope: ExportScope, format: ExportFormat): string {
  const verdict = runVerdict(state);
  const confirmations = standingConfirmations(state);
  // A list has no place for a field of the whole run, so each record carries the verdict.
  const records = candidatesFor(state, scope).map((candidate) => ({
    ...candidateResult(state, candidate),
    ...(verdict !== null && {
      confirmation: confirmations.find((one) => one.candidate === candidate.id) ?? null,
      runVerdict: verdict,
    }),
  }));
  if (format === 'csv') return candidatesAsCsv(state.problem, records, noiseColumns(state));
  const value =
    scope === 'best' || (typeof scope === 'object' && 'pick' in scope) ? (records[0] ?? null) : records;
  return format === 'json' ? `${JSON.stringify(value, null, 2)}\n` : asYaml(value);
}

/** Many programs still read YAML 1.1, in which a bare `off` is a boolean and `1e-7` a text. */
export function asYaml(value: unknown): string {
  return stringify(value, {
    compat: 'yaml-1.1',
    aliasDuplicateObjects: false,
    lineWidth: 0,
    customTags: (tags) => [EXPONENT, QUOTED_TEXT, ...tags],
  });
}

const EXPONENT = {
  tag: 'tag:yaml.org,2002:float',
  default: true,
  test: /^-?\d\.\d+e[-+]\d+$/,
  identify: (value: unknown) => typeof value === 'number' && String(value).includes('e'),
  resolve: (text: string) => Number(text),
  stringify: ({ value }: { value: unknown }) => withPointBeforeExponent(String(value)),
};

/** Characters that YAML forbids, or that only some readers take for a line break. */
const UNPRINTABLE = /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g;

/** Quotes the texts that the `yaml` package would write in a form that PyYAML refuses, or that it misreads itself. */
const QUOTED_TEXT = {
  tag: 'tag:yaml.org,2002:str',
  default: true,
  test: /^/,
  identify: (value: unknown) =>
    typeof value === 'string' && (/^(?:=|<<)$|^\s|\t/.test(value) || value.search(UNPRINTABLE) >= 0),
  resolve: (text: string) => text,
  stringify: ({ value }: { value: unknown }) => doubleQuoted(String(value)),
};

export function candidatesFor(state: RunState, scope: ExportScope): readonly Candidate[] {
  if (typeof scope === 'object')
    return ('pick' in scope ? [scope.pick ?? 0] : scope).flatMap((id) => candidateById(state, id) ?? []);
  if (scope !== 'best') return scope === 'all' ? state.candidates : frontWithBest(state);
  const best = bestIn(state);
  return best ? [best] : [];
}
