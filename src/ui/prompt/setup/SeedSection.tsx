import type { ReactNode } from 'react';
import { isRecord } from '../../../base/json';
import { placeholdersIn } from '../../../problem/template';
import { Disclosure } from '../../controls/Disclosure';
import { Check } from '../../controls/Field';
import { useAnyGiven, useField } from '../../problem/form/context';
import { Section, TextField, ValueField } from '../../problem/form/parts';

export function SeedSection({ columns }: { columns: readonly string[] }): ReactNode {
  const components = useField(['components']);
  const steps = useField(['steps']);
  const hasLimit = useAnyGiven([['maxLength'], ['maxCostPerRow']]);
  const names = Object.keys(components.fields);
  return (
    <Section
      title="Prompt"
      hint="The text that the search starts from and improves."
      error={components.ownError ?? steps.ownError}
    >
      {names.map((name) => (
        <TextField
          key={name}
          path={['components', name]}
          label={names.length === 1 ? 'Seed prompt' : `Seed for ${name}`}
          rows={4}
        />
      ))}
      {steps.items.length === 1 && columns.length > 0 && <InputColumns columns={columns} />}
      <Disclosure
        summary="Messages and limits"
        needed={steps.items.length > 1 || steps.error !== null || hasLimit}
      >
        {steps.items.map((step, index) => {
          const prefix =
            steps.items.length > 1
              ? `Step ${isRecord(step) && typeof step.name === 'string' ? step.name : index + 1}: `
              : '';
          return (
            <div key={index} className="fields">
              <TextField code path={['steps', index, 'system']} label={`${prefix}System message`} />
              <TextField code path={['steps', index, 'user']} label={`${prefix}User message`} />
            </div>
          );
        })}
        <p className="faint">
          {'{{name}}'} takes a component or a column. Add more components or steps in the YAML.
        </p>
        <div className="fields">
          <ValueField
            path={['maxLength']}
            as="number"
            label="Longest prompt (characters)"
            placeholder="no cap"
          />
          <ValueField
            path={['maxCostPerRow']}
            as="number"
            label="Highest cost for a row ($)"
            placeholder="no cap"
          />
        </div>
      </Disclosure>
    </Section>
  );
}

/** Checkboxes that edit the user message. A mere list of columns is written anew, and other text is kept. */
function InputColumns({ columns }: { columns: readonly string[] }): ReactNode {
  const { value, set } = useField(['steps', 0, 'user']);
  const template = typeof value === 'string' ? value : '';
  const used = columns.filter((name) => placeholdersIn(template).includes(name));
  const listing = (names: readonly string[]): string =>
    names.map((name) => `${names.length > 1 ? `${name}: ` : ''}{{${name}}}`).join('\n');
  const toggle = (name: string, on: boolean): void => {
    if (template === listing(used))
      set(listing(columns.filter((one) => (one === name ? on : used.includes(one)))));
    else set(on ? `${template}\n{{${name}}}` : template.replaceAll(`{{${name}}}`, ''));
  };
  return (
    <div className="field" role="group" aria-label="Input columns">
      <span className="label">Input columns, which the model is given</span>
      <div className="row column-checks">
        {columns.map((name) => (
          <Check key={name} label={name} checked={used.includes(name)} onChange={(on) => toggle(name, on)} />
        ))}
      </div>
    </div>
  );
}
