import { parsePythonJson } from '../../base/parse-json';
import { counted } from '../../base/wording';
import { textsIn } from '../table/columns';
import { TableError, type Table } from '../table/table';
import type { ColumnRole, Sheet } from './sheet';

const VALUE = /^(?:value$|values_)/i;

export function isOptunaTable({ columns }: Table): boolean {
  return [/^state$/i, /^params_/i, VALUE].every((pattern) => columns.some((name) => pattern.test(name)));
}

/** Why Optuna leaves a trial out of `best_trials`, or null. Undefined if it has not ended. */
export function failureOfTrial(state: string, constraints: readonly unknown[]): string | null | undefined {
  if (state === 'RUNNING' || state === 'WAITING') return undefined;
  if (state !== 'COMPLETE')
    return state === 'PRUNED' ? 'Optuna pruned the trial' : 'the trial failed in Optuna';
  const broken = constraints.flat().some((value) => typeof value === 'number' && !(value <= 0));
  return broken ? 'the trial breaks a constraint of the study' : null;
}

export function unfinishedNote(count: number): string[] {
  return count > 0
    ? [`${counted(count, 'trial')} had not ended, and ${count === 1 ? 'is' : 'are'} left out.`]
    : [];
}

/** Reads what `study.trials_dataframe().to_csv()` writes. */
export function sheetOfOptunaTable(table: Table): Sheet {
  const textsOf = (pattern: RegExp): (string | null)[][] =>
    table.columns.flatMap((name, index) => (pattern.test(name) ? [textsIn(table, index)] : []));
  const [[states = []], [numbers], constraints] = [
    textsOf(/^state$/i),
    textsOf(/^number$/i),
    textsOf(/^system_attrs_constraints/i),
  ];
  const ended = table.rows.flatMap((row, index) => {
    const limits = constraints.map((texts) => parsePythonJson(asJson(texts[index] ?? 'null')));
    const state = states[index]?.trim().toUpperCase().replace('TRIALSTATE.', '') ?? '';
    const failure = failureOfTrial(state, limits);
    return failure === undefined
      ? []
      : { row, failure, place: numbers ? `trial ${numbers[index]?.trim()}` : `line ${row.line}` };
  });
  if (ended.length === 0) throw new TableError('No trial of the study has ended.');
  const roles = table.columns.map((name): ColumnRole => {
    if (VALUE.test(name)) return 'objective';
    return /^params_/i.test(name) ? 'parameter' : /^user_attrs_/i.test(name) ? 'metric' : 'ignore';
  });
  const bare = table.columns.map((name) => name.replace(/^(?:params|user_attrs)_|^values_(?!\d+$)/i, ''));
  const columns = bare.map((name, index) =>
    roles[index] !== 'parameter' && bare.some((other, at) => other === name && at !== index)
      ? `${table.columns[index] === name ? 'trial_' : ''}${table.columns[index]}`
      : name,
  );
  const notes = [...table.notes, ...unfinishedNote(table.rows.length - ended.length)];
  return {
    kind: 'optuna',
    table: { ...table, columns, notes, rows: ended.map(({ row }) => row) },
    roles,
    declared: true,
    trials: ended,
  };
}

/** Python's text for a number, or for a list or tuple of them. */
function asJson(text: string): string {
  return text
    .replace(/^\((.*?),?\)$/, '[$1]')
    .replace(/\bnan\b/g, 'NaN')
    .replace(/\binf\b/g, 'Infinity')
    .replace(/np\.float\d+\((.*?)\)/g, '$1');
}
