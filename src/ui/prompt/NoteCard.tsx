import { Undo2 } from 'lucide-react';
import { type ReactNode } from 'react';
import { counted } from '../../base/wording';
import type { RunState } from '../../run/state/state';
import { evolutionOf } from '../../searches/prompt/state/state';
import { withdrawals } from '../../searches/prompt/steer';
import { Button } from '../controls/Button';
import { Form } from '../controls/Form';
import { TEXT } from '../drafts/schemas';
import { useDraft } from '../drafts/use-draft';
import { steerRun } from '../session/commands';

/** A field for the person's note to the reflections, and a count of their edits that wait for validation. */
export function NoteCard({ state }: { state: RunState }): ReactNode {
  const { edits } = evolutionOf(state);
  const [typed, setTyped, discardUsed] = useDraft(state.id, 'note', TEXT);
  const { note } = state;
  const latest = withdrawals(state).at(-1);
  const text = typed ?? note;
  const changed = text.trim() !== note;
  return (
    <Form
      className="card padded stack tight note-card"
      onSubmit={() => void steerRun(state.id, { type: 'note', text }).then((taken) => taken && discardUsed())}
    >
      <div className="note-row">
        <input
          className="input"
          aria-label="Note to the reflections"
          maxLength={4000}
          placeholder="A note for the next reflections, such as “keep it under five sentences”"
          value={text}
          onChange={({ target }) => setTyped(target.value)}
        />
        <Button label={changed && text.trim() === '' ? 'Take it back' : 'Send'} disabled={!changed} />
      </div>
      {((note && !changed) || edits.length > 0) && (
        <p className="faint" role="status">
          {note && !changed && 'Every reflection from now on is given this note. '}
          {edits.length > 0 &&
            `Waiting to be validated${state.stop ? ' when the run goes on' : ''}: ${counted(edits.length, 'edit')} of yours.`}
        </p>
      )}
      {latest && (
        <div className="row">
          <Button
            type="button"
            variant="small"
            icon={Undo2}
            label={edits.length > 1 ? 'Withdraw the last edit' : 'Withdraw the edit'}
            onClick={() => void steerRun(state.id, latest)}
          />
        </div>
      )}
    </Form>
  );
}
