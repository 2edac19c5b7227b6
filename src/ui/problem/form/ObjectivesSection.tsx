import type { ReactNode } from 'react';
import { isRecord } from '../../../base/json';
import { goal as readGoal } from '../../../problem/checking/coerce';
import { Select } from '../../controls/Field';
import { freeName, useField } from './context';
import { AddButton, RemoveButton, Section, ValueField } from './parts';
import { useSetAside } from './use-set-aside';

const GOALS = { min: 'Minimise', max: 'Maximise', target: 'Hit a target' };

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
  const { fields, set, edit } = useField(path);
  const [earlier, setAside] = useSetAside(`objective.${String(fields.name)}`);
  const goal = useField([...path, 'goal']);
  const hasCode = Object.values(useField(['parameters']).fields).some(
    (one) => isRecord(one) && one.type === 'code',
  );
  const written = typeof goal.value === 'string' ? goal.value : '';
  const chosen = goal.error ? written : String(readGoal(written));
  const choose = (next: string): void => {
    if (chosen === 'target') setAside({ target: fields.target });
    const target = next === 'target' ? earlier.target : undefined;
    edit({ path: [...path, 'goal'], value: next }, { path: [...path, 'target'], value: target });
  };
  return (
    <div className="objective-row" role="group" aria-label={`Objective ${index + 1}`}>
      <ValueField path={[...path, 'name']} label="Name" empty="" code />
      <Select label="Goal" value={chosen} options={GOALS} error={goal.error} onChange={choose} />
      <div className="parameter-values">
        {chosen === 'target' && <ValueField path={[...path, 'target']} label="Target" as="number" />}
        {chosen !== 'target' && hasCode && (
          <ValueField path={[...path, 'bestKnown']} label="Best known" as="number" placeholder="none" />
        )}
        <ValueField path={[...path, 'unit']} label="Unit" />
      </div>
      <div className="row-tools">
        <RemoveButton what={`objective ${index + 1}`} onClick={() => set(undefined)} />
      </div>
    </div>
  );
}
