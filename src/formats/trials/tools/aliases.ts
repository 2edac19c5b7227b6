import { quote } from '../../../base/wording';
import type { Problem } from '../../../problem/schema';
import { columnIndex, withColumnsRenamed } from '../../table/columns';
import type { Sheet } from '../sheet';

/** The column that has this name, or else the only one that has it as an alias. */
export function columnKnownAs({ table, aliases = [] }: Sheet, name: string): number | undefined {
  const [only, other] = [...aliases.keys()].filter((index) => aliases[index]?.includes(name));
  return columnIndex(table, name) ?? (other === undefined ? only : undefined);
}

/** Gives a tool's columns the names that a problem has for them, such as `accuracy` for `mean_test_accuracy`. */
export function withNames(sheet: Sheet, { parameters, objectives, requirements = [] }: Problem): Sheet {
  const { table, aliases } = sheet;
  if (!aliases) return sheet;
  const names = [...Object.keys(parameters), ...[...objectives, ...requirements].map(({ name }) => name)];
  const wanted = new Map(names.map((name) => [columnKnownAs(sheet, name), name]));
  // A lone scorer has no name in scikit-learn, so it is the one objective to maximise that has no column.
  const score = table.columns.indexOf('mean_test_score');
  const [lacking, other] = objectives.filter(({ name }) => columnKnownAs(sheet, name) === undefined);
  if (lacking?.goal === 'max' && !other && !wanted.has(score)) wanted.set(score, lacking.name);
  for (const name of names) wanted.delete(columnIndex(table, name));
  const columns = table.columns.map((name, index) => wanted.get(index) ?? name);
  const notes = table.columns.flatMap((name, index) =>
    name === columns[index] ? [] : `${quote(name)} is read as ${quote(columns[index])}.`,
  );
  return { ...sheet, table: { ...withColumnsRenamed(table, columns), notes: [...table.notes, ...notes] } };
}
