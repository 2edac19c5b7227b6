import { parsePythonJson } from '../../../base/parse-json';
import { textsIn } from '../../table/columns';
import type { Table } from '../../table/table';
import { constraintsIn, type Constraints } from '../optuna/constraints';
import { byPrefix, statesUnder } from './cells';
import type { Ending, Tool, ToolColumn } from './contract';
import { COMPLETE, UNFINISHED } from './endings';

/** `study.trials_dataframe()` writes the first prefix of each pair, and the dashboard the second. */
const PARAMETER = /^(?:params_|Param )/i;
const PREFIXES = [
  [PARAMETER, 'parameter'],
  [/^(?:user_attrs_|UserAttribute )/i, 'metric'],
  [/^values?_(?!\d+$)/i, 'objective'],
] as const;
const UNNAMED = /^(?:value|values_\d+)$/i;

export const optuna: Tool = {
  name: 'Optuna',
  read(table) {
    const indexOf = (pattern: RegExp): number => table.columns.findIndex((header) => pattern.test(header));
    const [state, number, firstParameter] = [indexOf(/^state$/i), indexOf(/^number$/i), indexOf(PARAMETER)];
    // The dashboard gives its objectives no prefix, and puts them between the state and the parameters.
    const isDashboard = number >= 0 && state === number + 1 && indexOf(/^Param /) >= 0;
    const columns = table.columns.map((header, index): ToolColumn => {
      if (isDashboard && index > state && index < firstParameter) return { role: 'objective' };
      return byPrefix(header, PREFIXES) ?? { role: UNNAMED.test(header) ? 'objective' : 'bookkeeping' };
    });
    const isTold = state >= 0 || (number >= 0 && indexOf(/^params_/i) >= 0);
    if (!isTold || firstParameter < 0 || !columns.some(({ role }) => role === 'objective')) return null;
    const [states, numbers, constraints] = [
      statesUnder(table, table.columns[state] ?? ''),
      textsIn(table, number),
      constraintsOf(table),
    ];
    const trials = table.rows.map((_, row) => ({
      place: numbers[row] ? `trial ${numbers[row].trim()}` : undefined,
      ending: state < 0 ? COMPLETE : endingOfTrial(states[row]?.toUpperCase().replace('TRIALSTATE.', '')),
      constraints: constraints[row],
    }));
    return { table, columns, trials, emptyMayBeNone: true };
  },
};

/** A pruned trial's value is that of its last step, so it is no result. `step` is that step. */
export function endingOfTrial(state: string | undefined, step?: number): Ending {
  if (state === 'RUNNING' || state === 'WAITING') return UNFINISHED;
  if (state === 'COMPLETE') return COMPLETE;
  return state === 'PRUNED'
    ? { status: 'stopped', reason: 'Optuna pruned the trial.', step }
    : { status: 'failed', reason: 'the trial failed in Optuna' };
}

function constraintsOf(table: Table): Constraints[] {
  const columns = table.columns.flatMap((name, index) => {
    const [, named] = /^system_attrs_constraints(:.*|)$/i.exec(name) ?? [];
    return named === undefined ? [] : { key: `constraints${named}`, texts: textsIn(table, index) };
  });
  return table.rows.map((_, row) =>
    constraintsIn(
      Object.fromEntries(
        columns.map(({ key, texts }) => [key, parsePythonJson(asJson(texts[row] ?? 'null'))]),
      ),
    ),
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
