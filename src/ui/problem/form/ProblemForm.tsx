import { Undo2 } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { edited, mappingIn, type Edit } from '../../../formats/documents/edit';
import type { Fault } from '../../../problem/checking/faults';
import { searchKindOf } from '../../../searches/table';
import { PromptSections } from '../../prompt/setup/PromptSections';
import { Assistants } from '../assist/Assistants';
import { changeDraft, useDrafts, type ProblemDraft } from '../draft';
import { EvaluatorSection } from './EvaluatorSection';
import { ListSection } from './ListSection';
import { ObjectivesSection } from './ObjectivesSection';
import { ParametersSection } from './ParametersSection';
import { FormContext } from './context';
import { TextField, ValueField } from './parts';
import './form.css';

/** Edits that follow each other within this time are undone together. */
const PAUSE_MS = 1000;

export function ProblemForm({
  draft,
  findings,
}: {
  draft: ProblemDraft;
  findings: readonly Fault[];
}): ReactNode {
  const { id, text, companions } = draft;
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
  const evolving = searchKindOf(raw) === 'prompt';
  const undo = (): void => {
    changeDraft(id, { text: past.at(-1)?.text ?? text });
    setPast(past.slice(0, -1));
  };

  return (
    <FormContext value={{ raw, findings, edit }}>
      <div className="problem-form">
        <div className="stack form-section">
          <div className="row apart">
            {evolving ? <h2>What the prompt is for</h2> : <Assistants />}
            <button className="button quiet small" disabled={past.length === 0} onClick={undo}>
              <Undo2 />
              Undo
            </button>
          </div>
          <ValueField path={['name']} label="Name of the problem" empty="" />
          <TextField
            path={['description']}
            label="Description"
            placeholder={`What ${evolving ? 'the task is' : 'is tuned'}, and what you know about it. A model reads this.`}
          />
        </div>
        {evolving ? (
          <PromptSections draft={draft} />
        ) : (
          <>
            <ParametersSection />
            <ObjectivesSection />
            <ListSection name="constraints" />
            <ListSection name="seeds" />
            <EvaluatorSection companions={companions} />
          </>
        )}
      </div>
    </FormContext>
  );
}
