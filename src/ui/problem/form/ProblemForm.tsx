import { Undo2 } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { edited, mappingIn, type Edit } from '../../../formats/documents/edit';
import type { Fault } from '../../../problem/checking/faults';
import { changeDraft, useDrafts, type ProblemDraft } from '../draft';
import type { ProblemEditor } from '../editor';
import { FormContext } from './context';
import './form.css';
import { TextField, ValueField } from './parts';
import { renamingIn } from './renaming/renaming';

/** Edits that follow each other within this time are undone together. */
const PAUSE_MS = 1000;

interface Props {
  readonly draft: ProblemDraft;
  readonly findings: readonly Fault[];
  readonly editor: ProblemEditor;
}

export function ProblemForm({ draft, findings, editor }: Props): ReactNode {
  const { id, text } = draft;
  const raw = useMemo(() => mappingIn(text), [text]);
  const [past, setPast] = useState<readonly { text: string; time: number }[]>([]);
  if (!raw)
    return (
      <p className="empty">
        The text can&apos;t be read, so the form can&apos;t show it. Mend it in the next tab.
      </p>
    );

  const edit = (...edits: Edit[]): void => {
    const old = useDrafts.getState()[id]?.text ?? text;
    const time = Date.now();
    const last = past.at(-1);
    const typing =
      edits.length === 1 &&
      edits.every((one) => 'value' in one && !['object', 'undefined'].includes(typeof one.value));
    const joins = last && typing && time - last.time < PAUSE_MS;
    setPast([
      ...(joins ? past.slice(0, -1) : past.slice(-99)),
      { text: joins ? last.text : old, time: typing ? time : 0 },
    ]);
    changeDraft(id, { text: edited(old, edits) });
  };
  const undo = (): void => {
    changeDraft(id, { text: past.at(-1)?.text ?? text });
    setPast(past.slice(0, -1));
  };

  return (
    <FormContext value={{ id, raw, findings, edit, renaming: renamingIn(draft, raw) }}>
      <div className="problem-form">
        <div className="stack form-section">
          <div className="row apart">
            <editor.FormHeading />
            <button className="button quiet small" disabled={past.length === 0} onClick={undo}>
              <Undo2 />
              Undo
            </button>
          </div>
          <ValueField path={['name']} label="Name of the problem" empty="" />
          <TextField path={['description']} label="Description" placeholder={editor.descriptionPlaceholder} />
        </div>
        <editor.Sections draft={draft} />
      </div>
    </FormContext>
  );
}
