import type { Table } from '../../table/table';
import { namesResult } from '../guess';
import { holdsNumbers } from './cells';
import type { Reading, ToolColumn } from './contract';

/** A person may have moved the columns about, so the best-known parameters are taken as such wherever they stand. */
const HYPERPARAMETER =
  /^(?:lr|learning.rate|batch.size|(?:num.|n.)?(?:epochs|layers|estimators)|dropout|momentum|weight.decay|optimi[sz]er|activation|hidden.\w+|(?:max.)?depth|seed)$/i;

/**
 * The pages of MLflow and W&B export the parameters and then the results, with no mark on either. Each group is in
 * alphabetical order, so the results begin where that order starts again. Failing that, the names and the
 * empty cells decide.
 */
export function unmarkedColumns(
  table: Table,
  isBookkeeping: (header: string) => boolean,
): Pick<Reading, 'columns' | 'notes'> {
  const own = [...table.columns.entries()]
    .filter(([, header]) => !isBookkeeping(header))
    .map(([index, header]) => ({ index, header, numeric: holdsNumbers(table, index) }));
  const groups: (typeof own)[] = [];
  for (const column of own) {
    const before = groups.at(-1)?.at(-1)?.header;
    const { header } = column;
    if (before === undefined || (header < before && header.toLowerCase() < before.toLowerCase()))
      groups.push([]);
    groups.at(-1)?.push(column);
  }
  const [parameters = [], results = [], tags = [], other] = groups;
  const isNamed = ({ header, numeric }: (typeof own)[number]): boolean => numeric && namesResult(header);
  const isOrdered =
    !other &&
    results.length > 0 &&
    !tags.some(({ numeric }) => numeric) &&
    (results.some(isNamed) || (results.every(({ numeric }) => numeric) && !parameters.some(isNamed)));
  // A run that ended early lacks all of its results alike.
  const gapsIn = (index: number): string =>
    table.rows.flatMap(({ cells }, row) => (cells[index] === null ? row : [])).join();
  const gapsOfResults = new Set(own.filter(isNamed).map(({ index }) => gapsIn(index)));
  gapsOfResults.delete('');
  const isResult = (column: (typeof own)[number]): boolean =>
    isNamed(column) || (column.numeric && gapsOfResults.has(gapsIn(column.index)));
  const roles = new Map(
    own.map((column): [number, ToolColumn['role']] => {
      if (HYPERPARAMETER.test(column.header)) return [column.index, 'parameter'];
      if (!isOrdered) return [column.index, isResult(column) ? 'result' : 'parameter'];
      return [
        column.index,
        tags.includes(column) ? 'ignore' : results.includes(column) ? 'result' : 'parameter',
      ];
    }),
  );
  return {
    columns: table.columns.map((_, index) => ({ role: roles.get(index) ?? 'bookkeeping' })),
    notes: ['This export does not mark which columns are parameters and which are results. Check the guess.'],
  };
}
