import type { Database, SqlValue } from 'sql.js';
import { messageOf } from '../../../base/wording';
import { TableError } from '../../table/table';
import { OP, STATES } from './replay';

const MARK = 'SQLite format 3\0';
/** Two bytes of the header are 2 in a database that keeps its newest changes in a write-ahead log. */
const VERSIONS = 18;
const ABOUT_WAL =
  'The database may keep its newest trials in a file beside it whose name ends in -wal, and that file is not read. If there is one, close the programs that use the database, and open it again.';

export function isDatabase(bytes: Uint8Array): boolean {
  return String.fromCharCode(...bytes.subarray(0, MARK.length)) === MARK;
}

/**
 * Turns Optuna's SQLite database into the journal of the same studies, so that one reader serves both. Any other file
 * is returned as it is. Throws a `TableError`.
 */
export async function withDatabaseAsJournal(bytes: Uint8Array): Promise<Uint8Array> {
  if (!isDatabase(bytes)) return bytes;
  const { openDatabase } = await import('./sqlite');
  const notes = bytes[VERSIONS] === 2 ? [ABOUT_WAL] : [];
  // A copy in memory can't have a write-ahead log.
  const database = await openDatabase(new Uint8Array(bytes).fill(1, VERSIONS, VERSIONS + 2));
  try {
    const lines = [JSON.stringify({ op_code: OP.notes, notes }), ...journalOf(database)];
    return new TextEncoder().encode(`${lines.join('\n')}\n`);
  } catch (error) {
    const cause = `It is a SQLite database, but Optuna's studies can't be read from it: ${messageOf(error)}.`;
    throw new TableError([cause, ...notes, "Export another tool's trials as CSV."].join(' '));
  } finally {
    database.close();
  }
}

function journalOf(database: Database): string[] {
  const rowsOf = (query: string): SqlValue[][] => database.exec(query)[0]?.values ?? [];
  /** The rows of a query by their first column, which they then lack. */
  const grouped = (query: string): ((id: SqlValue | undefined) => SqlValue[][]) => {
    const groups = new Map<SqlValue | undefined, SqlValue[][]>();
    for (const [id, ...rest] of rowsOf(query)) {
      const group = groups.get(id) ?? [];
      group.push(rest);
      groups.set(id, group);
    }
    return (id) => groups.get(id) ?? [];
  };
  // Attributes are stored as Python's JSON, which may hold NaN, so their text is passed on as it is.
  const attributes = (owner: string, kind: string): ((id: SqlValue | undefined) => string) => {
    const of = grouped(`SELECT ${owner}_id, key, value_json FROM ${owner}_${kind}_attributes`);
    return (id) =>
      `{${of(id)
        .map(([key, json]) => `${JSON.stringify(key)}:${String(json)}`)
        .join()}}`;
  };
  const line = (fields: object, texts: Readonly<Record<string, string>> = {}): string =>
    Object.entries(texts).reduce(
      (json, [key, text]) => `${json.slice(0, -1)},"${key}":${text}}`,
      JSON.stringify(fields),
    );

  const studies = rowsOf('SELECT study_id, study_name FROM studies ORDER BY study_id');
  const directions = grouped('SELECT study_id, direction FROM study_directions ORDER BY objective');
  const trials = grouped('SELECT study_id, trial_id, state FROM trials ORDER BY number');
  const values = grouped('SELECT trial_id, value FROM trial_values ORDER BY objective');
  const steps = grouped('SELECT trial_id, MAX(step) FROM trial_intermediate_values GROUP BY trial_id');
  const params = grouped(
    'SELECT trial_id, param_name, param_value, distribution_json FROM trial_params ORDER BY param_id',
  );
  const [studyUser, studySystem] = [attributes('study', 'user'), attributes('study', 'system')];
  const [trialUser, trialSystem] = [attributes('trial', 'user'), attributes('trial', 'system')];
  return studies.flatMap(([id, name], index) => [
    line({
      op_code: OP.createStudy,
      study_name: name,
      directions: directions(id).map(([direction]) => (direction === 'MAXIMIZE' ? 2 : 1)),
    }),
    line({ op_code: OP.setStudyUserAttr, study_id: index }, { user_attr: studyUser(id) }),
    line({ op_code: OP.setStudySystemAttr, study_id: index }, { system_attr: studySystem(id) }),
    ...trials(id).map(([trial, state]) =>
      line(
        {
          op_code: OP.createTrial,
          study_id: index,
          state: STATES.findIndex((known) => known === state),
          params: Object.fromEntries(params(trial).map(([key, value]) => [String(key), value])),
          distributions: Object.fromEntries(params(trial).map(([key, , json]) => [String(key), json])),
          intermediate_values: Object.fromEntries(steps(trial).map(([step]) => [String(step), null])),
        },
        {
          // An infinite value is stored as NULL, and makes a failure as NaN does.
          values: `[${values(trial)
            .map(([value]) => (Number.isFinite(value) ? String(value) : 'NaN'))
            .join()}]`,
          user_attrs: trialUser(trial),
          system_attrs: trialSystem(trial),
        },
      ),
    ),
  ]);
}
