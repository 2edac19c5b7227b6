import { useMemo, type ReactNode } from 'react';
import { edited, mappingIn, type Edit } from '../../../formats/documents/edit';
import type { Fault } from '../../../problem/checking/faults';
import { changeDraft, useDrafts, type ProblemDraft } from '../draft';
import type { ProblemEditor } from '../editor';
import { FormContext } from './context';
import './form.css';
import { TextField, ValueField } from './parts';
import { renamingIn } from './renaming/renaming';

interface Props {
  readonly draft: ProblemDraft;
  readonly findings: readonly Fault[];
  readonly editor: ProblemEditor;
}

export function ProblemForm({ draft, findings, editor }: Props): ReactNode {
  const { id, text } = draft;
  const raw = useMemo(() => mappingIn(text), [text]);
  if (!raw)
    return (
      <p className="empty">
        The text can&apos;t be read, so the form can&apos;t show it. Mend it in the next tab.
      </p>
    );

  const edit = (...edits: Edit[]): void => {
    const old = useDrafts.getState()[id]?.text ?? text;
    const typing =
      edits.length === 1 &&
      edits.every((one) => 'value' in one && !['object', 'undefined'].includes(typeof one.value));
    changeDraft(id, { text: edited(old, edits) }, typing ? 'typing' : undefined);
  };

  return (
    <FormContext value={{ id, raw, findings, edit, renaming: renamingIn(draft, raw) }}>
      <div className="problem-form">
        <div className="stack form-section">
          <editor.FormHeading />
          <ValueField path={['name']} label="Name of the problem" empty="" />
          <TextField
            path={['description']}
            label="Description"
            placeholder={editor.descriptionPlaceholder}
            rows={2}
          />
        </div>
        <editor.Sections draft={draft} />
      </div>
    </FormContext>
  );
}
