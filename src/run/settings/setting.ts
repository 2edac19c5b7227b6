import { z } from 'zod';
import type { StopReason } from '../limits/stop';
import type { ProposerName } from './proposers';

/** One entry of a table of settings. Its key in the table is its name in a log and in the library. */
export interface Setting<Schema extends z.ZodType = z.ZodType> {
  /** The type, the bounds and the default. A log that lacks the setting is read with that default. */
  readonly schema: Schema;
  /** Describes its flag and its option in the library. A setting without help has neither. */
  readonly help?: string;
  /** The label of its field in the page. A setting without a label has no field. */
  readonly label?: string;
  /** The flag and its argument, if the flag is not simply the name with dashes. */
  readonly flag?: string;
  /** What having no value means, such as "unlimited". Only such a setting's field may be left empty. */
  readonly empty?: string;
  /** The label of each value of an enum. */
  readonly valueLabels?: Readonly<Record<string, string>>;
  /** Is shown below a checkbox while it is checked. */
  readonly warning?: string;
  /** Whether the page offers it with this proposer, which is null in a search that has none. The default is yes. */
  readonly appliesTo?: (proposer: ProposerName | null) => boolean;
  /** A resumed run can't change it. */
  readonly fixed?: true;
  /** It is a limit, and a run that reaches it stops for this reason. */
  readonly stop?: StopReason;
  /** The stored number is the typed one times this, as for seconds that are stored as milliseconds. */
  readonly scale?: number;
  /** For a setting that is an object: the members that get a flag and a field each. */
  readonly members?: SettingTable;
}

export type SettingTable = Readonly<Record<string, Setting>>;

export function setting<Schema extends z.ZodType>(
  schema: Schema,
  facts: Omit<Setting, 'schema'> = {},
): Setting<Schema> {
  return { schema, ...facts };
}

type Shape<Table extends SettingTable> = { -readonly [Name in keyof Table]: Table[Name]['schema'] };

export function schemaOf<Table extends SettingTable>(table: Table): z.ZodObject<Shape<Table>> {
  const schemas = Object.entries(table).map(([name, { schema }]) => [name, schema]);
  return z.object(Object.fromEntries(schemas) as Shape<Table>);
}
