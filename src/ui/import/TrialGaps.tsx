import type { ReactNode } from 'react';
import { own } from '../../base/json';
import { Field, Select } from '../controls/Field';
import type { Gap, GapAnswers } from './match-trials';

interface Props {
  readonly gaps: readonly Gap[];
  readonly answers: GapAnswers;
  readonly onChange: (answers: GapAnswers) => void;
}

/** Asks about each parameter or objective that the past trials lack, as they do once one is renamed or added. */
export function TrialGaps({ gaps, answers, onChange }: Props): ReactNode {
  return gaps.map(({ name, column, spare, takesValue, fault }) => (
    <div key={name} className="stack tight">
      {spare.length > 0 && (
        <Select
          label={`Column for ${name}`}
          value={column ?? ''}
          options={{ '': 'None', ...Object.fromEntries(spare.map((one) => [one, one])) }}
          onChange={(next) => onChange({ ...answers, columns: { ...answers.columns, [name]: next } })}
        />
      )}
      {takesValue && (
        <Field
          label={`Value of ${name} in all of them`}
          value={own(answers.values, name) ?? ''}
          error={fault}
          onChange={(next) => onChange({ ...answers, values: { ...answers.values, [name]: next } })}
        />
      )}
    </div>
  ));
}
