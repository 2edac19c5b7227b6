import { useState, type ReactNode } from 'react';
import { counted } from '../../../base/wording';
import type { RunState } from '../../../run/state/state';
import { EXAMPLES, namesExamples } from '../../../searches/prompt/problem/problem';
import type { Components } from '../../../searches/prompt/problem/schema';
import { evolutionOf, promptById } from '../../../searches/prompt/state/state';
import { objectionToSteering } from '../../../searches/run';
import type { Steering } from '../../../searches/table';
import { Form } from '../../controls/Form';
import { Modal } from '../../controls/Modal';
import { Notice } from '../../controls/Notice';
import { TEXTS } from '../../drafts/schemas';
import { useDraft } from '../../drafts/use-draft';
import { steerRun } from '../../session/commands';

interface Props {
  readonly state: RunState;
  readonly parent: number;
  readonly components: Components;
  readonly onClose: () => void;
}

export function EditDialog({ state, parent, components, onClose }: Props): ReactNode {
  const evolution = evolutionOf(state);
  const { problem } = evolution;
  const [typed, setTexts, discardUsed] = useDraft(state.id, `edit.${parent}`, TEXTS);
  const texts = typed ?? {
    ...components,
    ...(problem.examples && { [EXAMPLES]: promptById(evolution, parent).examples.join('\n') }),
  };
  const [objection, setObjection] = useState<string | null>(null);
  const rows = counted(problem.dataset.validation.length, 'validation row');
  const submit = (): void => {
    const edit: Steering = { type: 'edit', parent, components: texts };
    const refused = objectionToSteering(state, edit);
    setObjection(refused);
    if (refused) return;
    void steerRun(state.id, edit).then((taken) => taken && discardUsed());
    onClose();
  };
  return (
    <Modal
      wide
      title={`Edit candidate ${parent}`}
      description={`Your text becomes a new candidate, and is scored on all ${rows} ${state.stop ? 'when the run goes on' : 'next'}.`}
      onDiscard={typed && (() => setTexts(undefined))}
      onClose={onClose}
    >
      <Form className="stack" onSubmit={submit}>
        {Object.entries(texts).map(([name, text], index, all) => (
          <label key={name} className="field">
            <span className="label">
              {namesExamples(problem, name) ? 'Examples: the ids of training rows, one on each line' : name}
            </span>
            <textarea
              className="input code"
              autoFocus={index === 0}
              rows={all.length > 1 ? 7 : 14}
              value={text}
              onChange={({ target }) => setTexts({ ...texts, [name]: target.value })}
            />
          </label>
        ))}
        {objection && <Notice warm>{objection}</Notice>}
        <button className="button primary large">Add it</button>
      </Form>
    </Modal>
  );
}
