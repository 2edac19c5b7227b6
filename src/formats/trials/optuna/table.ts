import { parsePythonJson } from '../../../base/parse-json';
import { counted } from '../../../base/wording';
import { textsIn } from '../../table/columns';
import { TableError, type Table } from '../../table/table';
import { constraintsIn, withConstraints } from './constraints';
import type { ColumnRole, Sheet } from '../sheet';

const VALUE = /^(?:value$|values_)/i;

export function isOptunaTable({ columns }: Table): boolean {
  return [/^state$/i, /^params_/i, VALUE].every((pattern) => columns.some((name) => pattern.test(name)));
}

/** Why a trial in this state has no result, or null. Undefined if it has not ended. */
export function failureOfTrial(state: string): string | null | undefined {
  if (state === 'RUNNING' || state === 'WAITING') return undefined;
  if (state === 'COMPLETE') return null;
  return state === 'PRUNED' ? 'Optuna pruned the trial' : 'the trial failed in Optuna';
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
  const [[states = []], [numbers]] = [textsOf(/^state$/i), textsOf(/^number$/i)];
  const constraintColumns = table.columns.flatMap((name, index) => {
    const [, named] = /^system_attrs_constraints(:.*|)$/i.exec(name) ?? [];
    return named === undefined ? [] : { key: `constraints${named}`, texts: textsIn(table, index) };
  });
  const ended = table.rows.flatMap((row, index) => {
    const attributes = constraintColumns.map(
      ({ key, texts }) => [key, parsePythonJson(asJson(texts[index] ?? 'null'))] as const,
    );
    const constraints = constraintsIn(Object.fromEntries(attributes));
    const state = states[index]?.trim().toUpperCase().replace('TRIALSTATE.', '') ?? '';
    const failure = failureOfTrial(state);
    return failure === undefined
      ? []
      : {
          row,
          failure,
          constraints,
          place: numbers ? `trial ${numbers[index]?.trim()}` : `line ${row.line}`,
        };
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
  const sheet: Sheet = {
    kind: 'optuna',
    table: { ...table, columns, notes, rows: ended.map(({ row }) => row) },
    roles,
    declared: true,
    trials: ended,
  };
  return withConstraints(
    sheet,
    ended.map(({ constraints }) => constraints),
  );
}

/** Python's text for a number, or for a list or tuple of them. */
function asJson(text: string): string {
  return text
    .replace(/^\((.*?),?\)$/, '[$1]')
    .replace(/\bnan\b/g, 'NaN')
    .replace(/\binf\b/g, 'Infinity')
    .replace(/np\.float\d+\((.*?)\)/g, '$1');
}
