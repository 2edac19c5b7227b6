import type { ReactNode } from 'react';
import type { Path } from '../../../problem/checking/faults';
import { Select } from '../../controls/Field';
import { useField } from '../../problem/form/context';

interface Props {
  readonly path: Path;
  readonly label: string;
  readonly columns: readonly string[];
  /** What no column stands for, if that is allowed. */
  readonly none?: string;
}

export function ColumnSelect({ path, label, columns, none }: Props): ReactNode {
  const { value, error, set } = useField(path);
  const options = { ...(none && { '': none }), ...Object.fromEntries(columns.map((name) => [name, name])) };
  return (
    <Select
      {...{ label, options, error }}
      value={typeof value === 'string' ? value : ''}
      onChange={(name) => set(name.length > 0 ? name : undefined)}
    />
  );
}
