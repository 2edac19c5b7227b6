import { canonicalKey } from '../../base/json';
import { LIMITS } from '../../base/limits';
import { counted, listOf, messageOf, quote } from '../../base/wording';
import type { Fault, Path } from '../../problem/checking/faults';
import { placeholdersIn } from '../../problem/template';
import { canBeExample, exampleColumns } from '../../searches/prompt/examples/text';
import type { PromptFile } from '../../searches/prompt/problem/parse';
import { expectedColumn, inputColumns, inputsOf, seedOf } from '../../searches/prompt/problem/problem';
import { PARTS, type DataRow, type Part, type PromptProblem } from '../../searches/prompt/problem/schema';
import { shuffledById, sizesOf } from '../../searches/prompt/problem/split';
import { tableOf } from '../table/records';
import { TableError, type Table } from '../table/table';
import { CHAT_ANSWER, hasAnsweredChats } from './derived-columns';
import { neededColumns, rowsIn, tableWith, type ReadRow } from './rows';

/** Gives the content of a file that `dataset` names, or throws with the cause. */
export type ReadData = (path: string) => Uint8Array | string;

export class DatasetError extends Error implements Fault {
  constructor(
    readonly path: Path,
    message: string,
  ) {
    super(message);
  }
}

type Dataset = PromptProblem['dataset'];
type Source = 'file' | 'rows' | Part;

const MAIN_SOURCES = ['file', 'rows', 'train'] as const;

/** With fewer, only a very large gain can be told from chance. */
const FEW_TEST_ROWS = 20;

/** Where one column of chats is both the input and the expected value, the metric is given the chat's answer alone. */
export function withChatAnswer(file: PromptFile, readData: ReadData): PromptFile {
  const { metric, dataset } = file;
  const expected = expectedColumn(file);
  const source = MAIN_SOURCES.find((key) => dataset[key] !== undefined);
  const isInput = inputColumns(file).some((name) => name.split(/[.[]/)[0] === expected);
  if (!metric || !('expected' in metric) || !expected || !source || !isInput) return file;
  return fromSource(file, source, readData, (table) => hasAnsweredChats(table, expected))
    ? { ...file, metric: { ...metric, expected: expected + CHAT_ANSWER } }
    : file;
}

/** Reads and splits a problem's rows. Throws a `DatasetError`. */
export function readDataset(file: PromptFile, readData: ReadData): { dataset: Dataset; warnings: Fault[] } {
  const { dataset: spec } = file;
  const [main, second] = MAIN_SOURCES.filter((key) => spec[key] !== undefined);
  const apart = (['validation', 'test'] as const).filter((part) => spec[part] !== undefined);
  if (!main)
    throw new DatasetError(['dataset'], 'needs a "file" of rows, or "train", "validation" and "test" files');
  if (second) throw new DatasetError(['dataset', second], `can't stand beside ${quote(main)}`);

  const warnings: Fault[] = [];
  const owners = new Map<string, string>();
  const read = (source: Source): ReadRow[] => {
    const prefix = apart.length > 0 ? `${source}-` : '';
    const { rows, notes } = fromSource(file, source, readData, (table) => rowsIn(table, file, spec, prefix));
    const where = source === 'rows' ? '' : ` of ${spec[source]}`;
    for (const { id, line } of rows) {
      const place = `${source === 'rows' ? 'row' : 'line'} ${line}${where}`;
      const earlier = owners.get(id);
      if (earlier)
        throw new DatasetError(
          ['dataset', 'id'],
          `must tell the rows apart, but ${quote(id)} is the id of ${earlier} and of ${place}`,
        );
      owners.set(id, place);
    }
    if (owners.size > LIMITS.rows)
      throw new DatasetError(['dataset'], `has more than the limit of ${counted(LIMITS.rows, 'row')}`);
    warnings.push(
      ...notes.map((message) => ({ path: ['dataset', source], message: `has a note. ${message}` })),
    );
    return rows;
  };
  const pools = [main, ...apart].map((source) => shuffledById(read(source), spec.seed ?? 0));
  const share = Math.min(1, (spec.limit ?? Infinity) / owners.size);
  const [pool = [], ...others] = pools.map((rows) =>
    rows.slice(0, Math.max(1, Math.round(rows.length * share))).map(({ id, fields }) => ({ id, fields })),
  );

  const dataset: Dataset = { train: [], validation: [], test: [] };
  for (const [index, part] of apart.entries()) dataset[part] = others[index] ?? [];
  const parts = PARTS.filter((part) => dataset[part].length === 0);
  try {
    const sizes = parts.length > 1 ? sizesOf(pool.length, parts, spec.split) : [pool.length];
    for (const [index, part] of parts.entries()) dataset[part] = pool.splice(0, sizes[index]);
  } catch (error) {
    throw new DatasetError(spec.split ? ['dataset', 'split'] : ['dataset'], messageOf(error));
  }
  checkExampleRows(file, dataset);
  return { dataset, warnings: [...warnings, ...doubtsAbout(file, dataset)] };
}

function checkExampleRows(file: PromptFile, { train }: Dataset): void {
  const [first] = train;
  if (!file.examples || !first || train.some((row) => canBeExample(file, row))) return;
  const absent = exampleColumns(file, first).find(
    (name) => !train.some(({ fields }) => Object.hasOwn(fields, name)),
  );
  throw new DatasetError(
    ['examples', 'template'],
    absent === undefined
      ? 'fits no training row, since each has an empty cell among its columns'
      : `uses ${quote(absent)}, which is no column. The columns are ${listOf(Object.keys(first.fields))}`,
  );
}

function fromSource<Result>(
  file: PromptFile,
  source: Source,
  readData: ReadData,
  use: (table: Table) => Result,
): Result {
  const { dataset: spec } = file;
  try {
    const table =
      source === 'rows'
        ? tableOf((spec.rows ?? []).map((fields, index) => ({ line: index + 1, fields })))
        : tableWith(readData(spec[source] ?? ''), neededColumns(file, spec), spec);
    return use(table);
  } catch (error) {
    const advice = error instanceof TableError && error.option ? ` See dataset.${error.option}.` : '';
    const cause = source === 'rows' ? messageOf(error).replace(/^Line/, 'Row') : messageOf(error);
    throw new DatasetError(['dataset', source], `can't be read: ${cause}${advice}`);
  }
}

function* doubtsAbout(file: PromptFile, { train, validation, test }: Dataset): Iterable<Fault> {
  const keyOf = ({ fields }: DataRow): string => canonicalKey(inputsOf(file, fields));
  const seen = new Set([...train, ...validation].map(keyOf));
  const leaked = test.filter((row) => seen.has(keyOf(row))).length;
  if (file.steps && inputColumns(file).length === 0) {
    yield {
      path: ['steps'],
      message: 'use no column, so every row gets the same message. Put a {{column}} in one',
    };
  } else if (leaked > 0) {
    yield {
      path: ['dataset'],
      message: `has ${counted(leaked, 'test row')} with the input of a row that the search sees, which flatters the verdict`,
    };
  }
  const expected = expectedColumn(file);
  if (expected !== undefined && inputColumns(file).includes(expected)) {
    yield { path: ['steps'], message: `show the task model ${quote(expected)}, which is the answer` };
  }
  if (test.length < FEW_TEST_ROWS) {
    yield {
      path: ['dataset'],
      message: `has only ${counted(test.length, 'test row')}, so the verdict will most likely be "unclear"`,
    };
  }
  for (const [name, text] of Object.entries(file.steps ? seedOf(file) : {})) {
    if (Object.hasOwn(train[0]?.fields ?? {}, name))
      yield {
        path: ['components', name],
        message: `has the name of a column, so {{${name}}} never takes that column. Rename one of them`,
      };
    const [column] = placeholdersIn(text).filter((placeholder) =>
      Object.hasOwn(train[0]?.fields ?? {}, placeholder),
    );
    if (column)
      yield {
        path: ['components', name],
        message: `holds {{${column}}}, which stays as it is. A column is filled in only in a step`,
      };
  }
}
