import { SlidersHorizontal } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { isRecord } from '../../../base/json';
import type { Edit } from '../../../formats/documents/edit';
import { parameterSchemas, type Parameter } from '../../../problem/schema';
import { Check, Select } from '../../controls/Field';
import { freeName, usePlace } from './context';
import { AddButton, KeyField, RemoveButton, Section, ValueField } from './parts';

const TYPES: Readonly<Record<Parameter['type'], string>> = {
  int: 'Whole number',
  float: 'Number',
  categorical: 'Choice',
  bool: 'On or off',
  text: 'Text',
  json: 'JSON',
};

const STARTS: Partial<Record<Parameter['type'], object>> = {
  int: { low: 1, high: 10 },
  float: { low: 0, high: 1 },
  categorical: { choices: ['a', 'b'] },
};

export function ParametersSection(): ReactNode {
  const { fields, ownError, edit } = usePlace(['parameters']);
  const names = Object.keys(fields);
  const add = (): void =>
    edit({ path: ['parameters', freeName('parameter', names)], value: { type: 'int', ...STARTS.int } });
  return (
    <Section title="Parameters" hint="What may change." error={ownError}>
      {names.map((name, index) => (
        <ParameterRow key={index} name={name} names={names} />
      ))}
      <AddButton label="Add a parameter" onClick={add} />
    </Section>
  );
}

function ParameterRow({ name, names }: { name: string; names: readonly string[] }): ReactNode {
  const path = ['parameters', name];
  const { fields, ownError, set, edit } = usePlace(path);
  const { error: typeError } = usePlace([...path, 'type']);
  const { error: stepError } = usePlace([...path, 'step']);
  const { error: conditionError } = usePlace([...path, 'when']);
  const { items: seeds } = usePlace(['seeds']);
  const [expanded, setExpanded] = useState(false);
  const type = typeof fields.type === 'string' ? fields.type.toLowerCase() : '';
  const ranged = type === 'int' || type === 'float';
  const open = expanded || stepError !== null || conditionError !== null;

  const inConfigs = [...seeds.map((_, index) => ['seeds', index, name]), ['example', name]];
  const rename = (next: string): void =>
    edit(
      ...[...inConfigs, ...names.map((other) => ['parameters', other, 'when', name]), path].map(
        (at): Edit => ({ path: at, rename: next }),
      ),
    );
  const retype = (next: Parameter['type']): void => {
    const kept = Object.entries(fields).filter(
      ([key]) => key !== 'type' && key in parameterSchemas[next].shape,
    );
    set({ type: next, ...STARTS[next], ...Object.fromEntries(kept) });
  };
  const conditions = isRecord(fields.when) ? Object.keys(fields.when).join(' and ') : '';
  const extras = [
    fields.log === true && 'log scale',
    typeof fields.step === 'number' && `steps of ${fields.step}`,
    typeof fields.unit === 'string' && `in ${fields.unit}`,
    conditions && `depends on ${conditions}`,
    typeof fields.description === 'string' && fields.description,
  ].filter(Boolean);

  return (
    <div className="stack tight form-item" role="group" aria-label={`Parameter ${name}`}>
      <div className="parameter-row">
        <KeyField label="Name" name={name} taken={names} error={ownError} onRename={rename} />
        <Select label="Type" value={type} options={TYPES} error={typeError} onChange={retype} />
        <div className="parameter-values">
          {ranged && <ValueField path={[...path, 'low']} label="From" as="number" />}
          {ranged && <ValueField path={[...path, 'high']} label="To" as="number" />}
          {type === 'categorical' && (
            <ValueField
              path={[...path, 'choices']}
              label="Choices, with commas between"
              as="list"
              empty={[]}
            />
          )}
          {type === 'text' && (
            <ValueField path={[...path, 'maxLength']} label="Most characters" as="number" placeholder="any" />
          )}
          {type === 'json' && (
            <ValueField
              path={[...path, 'schema']}
              label="JSON Schema"
              as="mapping"
              placeholder="type: array"
              code
            />
          )}
        </div>
        <div className="row-tools">
          <button
            className="button quiet"
            aria-label={`More about ${name}`}
            title="Unit, scale and condition"
            aria-expanded={open}
            onClick={() => setExpanded(!open)}
          >
            <SlidersHorizontal />
          </button>
          <RemoveButton
            what={name}
            onClick={() => edit(...[...inConfigs, path].map((at) => ({ path: at, value: undefined })))}
          />
        </div>
      </div>
      {!open && extras.length > 0 && <p className="faint extras">{extras.join(' · ')}</p>}
      {open && (
        <div className="fields parameter-more">
          <ValueField path={[...path, 'description']} label="Description" />
          <ValueField path={[...path, 'unit']} label="Unit" />
          <ValueField
            path={[...path, 'when']}
            label="Only when"
            as="mapping"
            placeholder="mode: [fast, auto]"
            code
          />
          {ranged && (
            <ValueField
              path={[...path, 'step']}
              label="Step"
              as="number"
              placeholder={type === 'int' ? '1' : 'none'}
            />
          )}
          {ranged && (
            <Check
              label="Search on a log scale"
              checked={fields.log === true}
              onChange={(log) => edit({ path: [...path, 'log'], value: log || undefined })}
            />
          )}
        </div>
      )}
    </div>
  );
}
