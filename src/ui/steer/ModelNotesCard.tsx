import { useId, useState, type ReactNode } from 'react';
import { hasCode } from '../../problem/code/files';
import { usesModel } from '../../run/settings/proposers';
import type { RunState } from '../../run/state/state';
import { paretoStateOf } from '../../searches/pareto/state/state';
import { Form } from '../controls/Form';
import { Panel } from '../controls/Panel';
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
          label="Note"
          saved={note}
          placeholder="What you know or want, such as “we can't run more than two GPUs”"
          onSave={(text) => steerRun(id, { type: 'note', text })}
        />
        <SavedText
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
  readonly label: string;
  readonly saved: string;
  readonly placeholder: string;
  readonly onSave: (text: string) => Promise<void>;
}

function SavedText({ label, saved, placeholder, onSave }: Props): ReactNode {
  const [typed, setTyped] = useState<string | null>(null);
  const id = useId();
  return (
    <Form className="field" onSubmit={() => void onSave(typed ?? saved).then(() => setTyped(null))}>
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
        <button className="button small" disabled={typed === null || typed.trim() === saved}>
          Save the {label.replace(/,.*/, '').toLowerCase()}
        </button>
      </div>
    </Form>
  );
}
