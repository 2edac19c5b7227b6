import type { ReactNode } from 'react';
import { useField } from './context';
import { AddButton, RemoveButton, Section, ValueField } from './parts';

export function RequirementsSection(): ReactNode {
  const { items, ownError, edit } = useField(['requirements']);
  return (
    <Section
      title="Requirements"
      hint="Limits on an objective, or on any other number in the result. A candidate that misses one is never the best."
      error={ownError}
    >
      {items.map((_, index) => (
        <RequirementRow key={index} index={index} />
      ))}
      <AddButton
        label="Add a requirement"
        onClick={() => edit({ path: ['requirements', items.length], value: { name: '' } })}
      />
    </Section>
  );
}

function RequirementRow({ index }: { index: number }): ReactNode {
  const path = ['requirements', index];
  const { set, ownError } = useField(path);
  return (
    <div className="stack tight form-item" role="group" aria-label={`Requirement ${index + 1}`}>
      <div className="parameter-row requirement-row">
        <ValueField path={[...path, 'name']} label="Name in the result" placeholder="p99" empty="" code />
        <div className="parameter-values">
          <ValueField path={[...path, 'min']} label="At least" as="number" />
          <ValueField path={[...path, 'max']} label="At most" as="number" />
        </div>
        <div className="row-tools">
          <RemoveButton what={`requirement ${index + 1}`} onClick={() => set(undefined)} />
        </div>
      </div>
      {ownError && <p className="field-error">{ownError}</p>}
    </div>
  );
}
