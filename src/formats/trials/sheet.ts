import type { Requirement } from '../../problem/requirements';
import type { Direction, Parameters } from '../../problem/schema';
import type { Table } from '../table/table';

/** What a column is taken for. An `objective` still needs its direction. */
export type ColumnRole = 'parameter' | Direction | 'objective' | 'metric' | 'failure' | 'feedback' | 'ignore';

/** Past trials from any source, before it is settled what each column means. */
export interface Sheet {
  readonly kind: 'table' | 'optuna';
  /** The study's name, if it has one. */
  readonly name?: string;
  readonly table: Table;
  /** One for each column. */
  readonly roles: readonly ColumnRole[];
  /** The source itself says which columns are objectives, so those roles are no guess. */
  readonly declared: boolean;
  /** One for each row: its place in the source, and why it failed if the source says so. */
  readonly trials: readonly { readonly place: string; readonly failure: string | null }[];
  /** As far as the source defines them. */
  readonly parameters?: Parameters;
  /** The source's limits on its results, each by the name of a column. */
  readonly requirements?: readonly Requirement[];
  /** The names of the source's studies, if it has several. */
  readonly studies?: readonly string[];
}

export function isObjective(role: ColumnRole | undefined): boolean {
  return role === 'min' || role === 'max' || role === 'objective';
}
