import type { Table } from '../../table/table';
import type { Constraints } from '../optuna/constraints';
import type { ColumnRole } from '../sheet';

export interface ToolColumn {
  /** Its name without the tool's prefix. Without one, it keeps its header. */
  readonly name?: string;
  /** A `result` was measured, and may or may not be an objective. Nobody is asked about `bookkeeping`. */
  readonly role: ColumnRole | 'result' | 'bookkeeping';
  /** One more name that a problem may have for it. */
  readonly alias?: string;
}

/** How a trial ended. */
export type Ending =
  | { readonly status: 'complete' }
  | { readonly status: 'failed'; readonly reason: string }
  | { readonly status: 'stopped'; readonly reason: string; readonly step?: number }
  /** `note` gives the sentence for all the rows that share it. */
  | { readonly status: 'left out'; readonly note: (count: number) => string };

export interface ToolTrial {
  /** The tool's own name for the trial. Without one, it goes by its line. */
  readonly place?: string;
  readonly ending: Ending;
  readonly constraints?: Constraints;
}

/** What a tool's marks say about its table. */
export interface Reading {
  readonly table: Table;
  /** One for each column. */
  readonly columns: readonly ToolColumn[];
  /** One for each row. */
  readonly trials: readonly ToolTrial[];
  readonly notes?: readonly string[];
  /** The tool writes the same empty cell for None as for a parameter that a trial did not have. */
  readonly emptyMayBeNone?: boolean;
}

/** Another tool, whose exports are known by their headers. */
export interface Tool {
  readonly name: string;
  /** Gives null for a table that is not this tool's. */
  readonly read: (table: Table) => Reading | null;
}
