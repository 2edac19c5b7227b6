import type { ReactNode } from 'react';
import { Select } from '../controls/Field';
import { sheetOf } from './past-trials';
import type { TableSource } from './source';

interface Props {
  readonly source: TableSource;
  readonly onChange: (source: TableSource) => void;
}

/** Lets the user choose a study. It shows only for a journal or a database with several. */
export function StudyPicker({ source, onChange }: Props): ReactNode {
  const { studies, name = '' } = sheetOf(source).value ?? {};
  if (!studies) return null;
  return (
    <Select
      label="Study"
      value={name}
      options={Object.fromEntries(studies.map((study) => [study, study]))}
      onChange={(study) => onChange({ ...source, options: { ...source.options, study } })}
    />
  );
}
