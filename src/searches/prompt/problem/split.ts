import { counted } from '../../../base/wording';
import { deriveSeed } from '../../../numeric/random';
import type { DataRow, DatasetSpec, Part } from './schema';

const USUAL = { train: 0.4, validation: 0.3, test: 0.3 };

/** A row's place follows from its id, so sorting the file or adding to it moves few rows between the parts. */
export function shuffledById(rows: readonly DataRow[], seed: number): DataRow[] {
  return rows
    .map((row) => ({ row, rank: deriveSeed(seed, row.id) }))
    .sort((a, b) => a.rank - b.rank || (a.row.id < b.row.id ? -1 : 1))
    .map(({ row }) => row);
}

/** How many of the rows each of the parts gets. Throws an error that says why the split does not fit. */
export function sizesOf(total: number, parts: readonly Part[], split: DatasetSpec['split'] = {}): number[] {
  if (total < parts.length)
    throw new Error(`needs at least ${counted(parts.length, 'row')} to share out, and there are ${total}`);
  const given = parts.flatMap((part) => split[part] ?? []);
  const inRows = given.length > 0 && given.every(Number.isInteger);
  if (!inRows && given.some((share) => share >= 1))
    throw new Error('must be all shares of 1, or all numbers of rows');
  const unit = inRows ? 1 : total;
  const asked = given.reduce((sum, size) => sum + size * unit, 0);
  const open = parts.filter((part) => split[part] === undefined);
  if (asked > total * 1.0001 || (open.length > 0 && asked > total - open.length)) {
    throw new Error(`asks for more than there is: ${counted(total, 'row')}, for ${parts.join(', ')}`);
  }
  const usual = open.reduce((sum, part) => sum + USUAL[part], 0);
  const exact = parts.map((part) => (split[part] ?? ((total - asked) * USUAL[part]) / usual / unit) * unit);
  const sizes = exact.map((size) => Math.max(1, Math.round(size)));
  const wanted = Math.min(total, Math.max(parts.length, Math.round(exact.reduce((sum, size) => sum + size))));
  const largest = sizes.indexOf(Math.max(...sizes));
  return sizes.with(largest, Math.max(...sizes) + wanted - sizes.reduce((sum, size) => sum + size));
}
