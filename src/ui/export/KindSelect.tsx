import type { ReactNode } from 'react';
import { KIND_NAMES, type KindName } from '../../config-files/names';
import { CONFIG_KINDS } from '../../config-files/table';
import { Select } from '../controls/Field';

const LABELS = Object.fromEntries(KIND_NAMES.map((name) => [name, CONFIG_KINDS[name].label]));

interface Props {
  readonly kind: KindName | undefined;
  readonly onChange: (kind: KindName) => void;
}

/** Shows which kind of file a config is taken for, and lets the person correct that. */
export function KindSelect({ kind, onChange }: Props): ReactNode {
  return <Select<KindName> label="Kind of file" value={kind ?? ''} options={LABELS} onChange={onChange} />;
}
