import type { ReactNode } from 'react';
import { capitalised } from '../../base/wording';
import { valueIn, type Input } from '../../run/settings/inputs';
import { Check, Field, Select } from '../controls/Field';
import { errorIn, isNumeric, type FormProps } from './form';

interface Props {
  readonly form: FormProps;
  readonly input: Input;
  readonly label: string;
}

/** The checkbox, menu or text field of one input. */
export function SettingField({ form, input, label }: Props): ReactNode {
  const { id, type, warning, valueLabels } = input;
  const value = (form.edits[id] ?? valueIn(form.settings, input) ?? '') as string | number | boolean;
  const onChange = (edit: string | boolean): void => form.onEdit(id, edit);
  if (typeof value === 'boolean') {
    return (
      <div>
        <Check label={label} checked={value} onChange={onChange} />
        {value && warning && <p className="faint">{warning}</p>}
      </div>
    );
  }
  if (type.enum) {
    const options = valueLabels ?? Object.fromEntries(type.enum.map((each) => [String(each), String(each)]));
    const unset = input.empty ? { '': capitalised(input.empty) } : undefined;
    return (
      <Select label={label} value={String(value)} options={{ ...unset, ...options }} onChange={onChange} />
    );
  }
  return (
    <Field
      label={label}
      inputMode={isNumeric(input) ? 'decimal' : undefined}
      placeholder={input.empty}
      title={input.help && capitalised(input.help)}
      value={String(value)}
      error={errorIn(form.edits, input)}
      onChange={onChange}
    />
  );
}
