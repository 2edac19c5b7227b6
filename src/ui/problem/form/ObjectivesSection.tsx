import type { ReactNode } from 'react';
import { isRecord } from '../../../base/json';
import { Select } from '../../controls/Field';
import { freeName, useField } from './context';
import { AddButton, RemoveButton, Section, ValueField } from './parts';

const GOALS = { min: 'Minimise', max: 'Maximise' };

export function ObjectivesSection(): ReactNode {
  const { items, ownError, edit } = useField(['objectives']);
  const names = items.map((item) => isRecord(item) && item.name);
  const add = (): void =>
    edit({ path: ['objectives', items.length], value: { name: freeName('objective', names), goal: 'min' } });
  return (
    <Section title="Objectives" hint="What is measured, and which way is better." error={ownError}>
      {items.map((_, index) => (
        <ObjectiveRow key={index} index={index} />
      ))}
      <AddButton label="Add an objective" onClick={add} />
    </Section>
  );
}

function ObjectiveRow({ index }: { index: number }): ReactNode {
  const path = ['objectives', index];
  const { set } = useField(path);
  const goal = useField([...path, 'goal']);
  const written = typeof goal.value === 'string' ? goal.value : '';
  return (
    <div className="objective-row" role="group" aria-label={`Objective ${index + 1}`}>
      <ValueField path={[...path, 'name']} label="Name" empty="" code />
      <Select
        label="Goal"
        value={goal.error ? written : written.trim().toLowerCase().slice(0, 3)}
        options={GOALS}
        error={goal.error}
        onChange={goal.set}
      />
      <ValueField path={[...path, 'unit']} label="Unit" />
      <div className="row-tools">
        <RemoveButton what={`objective ${index + 1}`} onClick={() => set(undefined)} />
      </div>
    </div>
  );
}
