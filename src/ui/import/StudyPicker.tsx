import type { ReactNode } from 'react';
import { Select } from '../controls/Field';
import { sheetOf } from './past-trials';
import type { TableSource } from './source';

/** Shows only for a journal with several studies. */
export function StudyPicker({
  source,
  onChange,
}: {
  source: TableSource;
  onChange: (source: TableSource) => void;
}): ReactNode {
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
