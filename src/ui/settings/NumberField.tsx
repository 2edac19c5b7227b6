import type { ReactNode } from 'react';
import { own } from '../../base/json';
import type { Objective } from '../../problem/schema';
import { Field } from '../controls/Field';
import { errorIn, NUMBER_FIELDS, targetError, type NumberName, type SettingsForm } from './form';

export interface FormProps {
  readonly form: SettingsForm;
  readonly onChange: (form: SettingsForm) => void;
}

export function NumberField({
  form,
  onChange,
  name,
  label,
}: FormProps & { name: NumberName; label?: string }): ReactNode {
  const facts = NUMBER_FIELDS[name];
  return (
    <Field
      label={label ?? facts.label}
      inputMode="decimal"
      placeholder={'empty' in facts ? facts.empty : undefined}
      value={form.numbers[name]}
      error={errorIn(form, name)}
      onChange={(text) => onChange({ ...form, numbers: { ...form.numbers, [name]: text } })}
    />
  );
}

export function TargetField({
  form,
  onChange,
  objective: { name, goal, unit },
}: FormProps & { objective: Objective }): ReactNode {
  return (
    <Field
      label={`Target: ${name} ${goal === 'min' ? '≤' : '≥'}`}
      inputMode="decimal"
      placeholder={unit ? `none (${unit})` : 'none'}
      value={own(form.targets, name) ?? ''}
      error={targetError(own(form.targets, name) ?? '')}
      onChange={(text) => onChange({ ...form, targets: { ...form.targets, [name]: text } })}
    />
  );
}
