import { useId, type ReactNode } from 'react';
import { hasCode } from '../../problem/code/files';
import { usesModel } from '../../run/settings/proposers';
import type { RunState } from '../../run/state/state';
import { paretoStateOf } from '../../searches/pareto/state/state';
import { Button } from '../controls/Button';
import { Form } from '../controls/Form';
import { Panel } from '../controls/Panel';
import { TEXT } from '../drafts/schemas';
import { useDraft } from '../drafts/use-draft';
import { InsightText } from '../insights/InsightText';
import { steerRun } from '../session/commands';

const GUIDE_AUTHORS = { model: ', by the model', computed: ', computed' };

/** Edits the note and the constraint guide, which the model reads with every request for candidates. */
export function ModelNotesCard({ state }: { state: RunState }): ReactNode {
  const { id, note, settings } = state;
  const { guidance, guide, performance } = paretoStateOf(state);
  const author = guide ? GUIDE_AUTHORS[guide.insight.source] : '';
  return (
    <Panel
      title="Words for the model"
      hint={
        usesModel(settings.proposer)
          ? 'Every request for candidates has them from now on.'
          : 'This run has no model, so nothing reads them until it continues with one.'
      }
    >
      <div className="insight-pair">
        <SavedText
          run={id}
          name="note"
          label="Note"
          saved={note}
          placeholder="What you know or want, such as “we can't run more than two GPUs”"
          onSave={(text) => steerRun(id, { type: 'note', text })}
        />
        <SavedText
          run={id}
          name="guide"
          label={`Constraint guide${guidance.guide !== null ? ', yours' : author}`}
          saved={guidance.guide ?? guide?.insight.text ?? ''}
          placeholder="How a config stays valid. Yours replaces the one that the run writes."
          onSave={(text) => steerRun(id, { type: 'guide', text })}
        />
      </div>
      {performance && hasCode(state.problem.parameters) && (
        <InsightText title="Its own notes on ideas" insight={performance} />
      )}
    </Panel>
  );
}

interface Props {
  readonly run: string;
  /** The name of its draft. */
  readonly name: string;
  readonly label: string;
  readonly saved: string;
  readonly placeholder: string;
  readonly onSave: (text: string) => Promise<boolean>;
}

function SavedText({ run, name, label, saved, placeholder, onSave }: Props): ReactNode {
  const [typed, setTyped, discardUsed] = useDraft(run, name, TEXT);
  const id = useId();
  return (
    <Form
      className="field"
      onSubmit={() => void onSave(typed ?? saved).then((taken) => taken && discardUsed())}
    >
      <label htmlFor={id}>{label}</label>
      <textarea
        id={id}
        className="input"
        rows={5}
        maxLength={4000}
        placeholder={placeholder}
        value={typed ?? saved}
        onChange={({ target }) => setTyped(target.value)}
      />
      <div className="row">
        <button className="button small" disabled={typed === undefined || typed.trim() === saved}>
          Save the {label.replace(/,.*/, '').toLowerCase()}
        </button>
        {typed !== undefined && typed.trim() !== saved && (
          <Button type="button" variant="quiet small" label="Discard" onClick={() => setTyped(undefined)} />
        )}
      </div>
    </Form>
  );
}
