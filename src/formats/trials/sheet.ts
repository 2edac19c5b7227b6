import type { Requirement } from '../../problem/requirements';
import type { Direction, Parameters } from '../../problem/schema';
import type { Table } from '../table/table';

/** What a column is taken for. An `objective` still needs its direction. */
export type ColumnRole =
  'parameter' | Direction | 'target' | 'objective' | 'metric' | 'failure' | 'feedback' | 'ignore';

/** Past trials from any source, before it is settled what each column means. */
export interface Sheet {
  /** The tool that wrote it, if it is known by its marks. */
  readonly tool?: string;
  /** The study's name, if it has one. */
  readonly name?: string;
  readonly table: Table;
  /** One for each column. */
  readonly roles: readonly ColumnRole[];
  /** The source itself says which columns are objectives, so those roles are no guess. */
  readonly declared: boolean;
  /** One for each row: its place in the source, and why it has no result if the source says so. */
  readonly trials: readonly {
    readonly place: string;
    readonly failure: string | null;
    /** The last step of a trial that did not fail, but was stopped early. It is 0 if the source does not say. */
    readonly stoppedAt?: number;
  }[];
  /** For each column of a tool's export, the other names that it goes by. */
  readonly aliases?: readonly (readonly string[])[];
  /** For each column of a tool's export, whether it is the tool's own, such as an id or a date. */
  readonly bookkeeping?: readonly boolean[];
  /** The tool writes the same empty cell for None as for a parameter that a trial did not have. */
  readonly emptyMayBeNone?: boolean;
  /** As far as the source defines them. */
  readonly parameters?: Parameters;
  /** The source's limits on its results, each by the name of a column. */
  readonly requirements?: readonly Requirement[];
  /** The value to come near to, by the name of each column whose role is `target`. */
  readonly targets?: Readonly<Record<string, number>>;
  /** The names of the source's studies, if it has several. */
  readonly studies?: readonly string[];
}

export function isObjective(role: ColumnRole | undefined): boolean {
  return role === 'min' || role === 'max' || role === 'target' || role === 'objective';
}
