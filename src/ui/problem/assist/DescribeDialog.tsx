import { Plug, Sparkles } from 'lucide-react';
import { useContext, useState, type ReactNode } from 'react';
import { z } from 'zod';
import { problemText } from '../../../formats/documents/edit';
import type { Effort } from '../../../models/call';
import type { Connection } from '../../../models/connection';
import { progressAfter, type CallProgress } from '../../../models/progress';
import { EFFORT_LABELS } from '../../../run/settings/table';
import { draftProblem, type Drafted } from '../../../searches/pareto/proposers/model/draft-problem';
import { TimedPhase } from '../../calls/Underway';
import { editConnection, isUsable, useConnection } from '../../connection/store';
import { Button } from '../../controls/Button';
import { CodeEditor } from '../../controls/text/CodeEditor';
import { Select } from '../../controls/Field';
import { Modal } from '../../controls/Modal';
import { Notice } from '../../controls/Notice';
import { useTask } from '../../controls/hooks/use-task';
import { TEXT } from '../../drafts/schemas';
import { useAttachment, useDraft } from '../../drafts/use-draft';
import { askModel } from '../../session/commands';
import { FormContext } from '../form/context';
import { editsToReplace } from './replace';

const EFFORT = z.enum(['', ...(Object.keys(EFFORT_LABELS) as Effort[])]);

export function DescribeDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { id, raw, edit } = useContext(FormContext);
  const connection = useConnection((store) => store.connection);
  const chat = useConnection((store) => store.chat);
  const [description = '', setDescription] = useDraft(id, 'described', TEXT);
  const [effort = '', setEffort] = useDraft(id, 'effort', EFFORT);
  // The model's answer was paid for, so it is kept too.
  const [result, setResult] = useAttachment<Drafted>(id, 'drafted');
  const { busy, error, start, cancel } = useTask<unknown>();
  const discard = (): void => {
    cancel();
    for (const set of [setDescription, setEffort, setResult]) set(undefined);
  };
  const [progress, setProgress] = useState<CallProgress>();
  const onText = (text: string, thinking = false): void =>
    setProgress((before) => progressAfter(before, text, thinking, Date.now()));
  const draft = (to: Connection): void => {
    setProgress(undefined);
    start((signal) =>
      draftProblem(description, (request) => askModel(to, request, signal, onText), effort || undefined).then(
        (drafted) => signal.aborted || setResult(drafted),
      ),
    );
  };
  const use = ({ fields }: Drafted): void => {
    edit(...editsToReplace(raw, { description: description.trim(), ...fields }));
    discard();
    onClose();
  };

  return (
    <Modal
      wide
      title="Describe it in words"
      description="A model drafts the parameters, objectives and constraints for you to review. The evaluator stays yours to write."
      onDiscard={(description !== '' || Boolean(result)) && discard}
      onClose={onClose}
    >
      <textarea
        className="input"
        aria-label="What you want to tune"
        autoFocus
        rows={5}
        placeholder="We run PostgreSQL on a machine with 32 GB. I can change shared_buffers, work_mem and whether JIT is on. I want low p99 latency and little memory use."
        value={description}
        onChange={({ target }) => setDescription(target.value)}
      />
      {isUsable(connection) && (
        <div className="row">
          <Select<Effort | ''>
            label="Thinking effort"
            value={effort}
            options={{ '': "The model's own", ...EFFORT_LABELS }}
            onChange={setEffort}
          />
        </div>
      )}
      <div className="row">
        {isUsable(connection) ? (
          <button
            className={result ? 'button' : 'button primary'}
            disabled={busy || description.trim() === ''}
            onClick={() => draft(connection)}
          >
            <Sparkles />
            {result ? 'Draft again' : 'Draft the problem'}
          </button>
        ) : (
          <Button variant="primary" icon={Plug} label="Connect a model" onClick={() => editConnection()} />
        )}
        {busy && <Button label="Cancel" onClick={cancel} />}
        <span className="faint" role="status">
          {!isUsable(connection)
            ? `This needs a model${chat ? ' with an API. A chat serves only runs' : ''}.`
            : busy
              ? `Asking ${connection.model}…`
              : 'One call, or two if the first draft has errors.'}
        </span>
        {busy && progress && <TimedPhase progress={progress} />}
      </div>
      {error && <Notice warm>{error}</Notice>}
      {result && !busy && (
        <>
          <h3>Drafted by the model. Check each range: it may have guessed.</h3>
          <CodeEditor label="The draft" language="yaml" value={problemText(result.fields)} />
          {result.faults.length > 0 && (
            <Notice warm>To mend in the form: {result.faults.slice(0, 5).join('; ')}.</Notice>
          )}
          <Button variant="primary" label="Use this draft" onClick={() => use(result)} />
        </>
      )}
    </Modal>
  );
}
