import { asNumber } from '../../numeric/as-number';
import type { Sheet } from './sheet';

/** Our CSV export has a column such as `distance of ph from 7` for an objective with a target, which gives that back. */
export function withExportedTargets(sheet: Sheet): Sheet {
  const { columns } = sheet.table;
  const found = columns.flatMap((distance) => {
    const [, name = '', written] = /^distance of (.+) from (\S+)$/.exec(distance) ?? [];
    const [column, target] = [
      [`objective_${name}`, name].find((one) => columns.includes(one)),
      asNumber(written),
    ];
    return column === undefined || target === undefined ? [] : { distance, column, target };
  });
  if (found.length === 0) return sheet;
  const roles = sheet.roles.map((role, index) => {
    if (found.some(({ distance }) => distance === columns[index])) return 'ignore';
    return found.some(({ column }) => column === columns[index]) ? 'target' : role;
  });
  return {
    ...sheet,
    roles,
    targets: Object.fromEntries(found.map(({ column, target }) => [column, target])),
  };
}
