import { type ReactNode } from 'react';
import { z } from 'zod';
import { canonicalKey } from '../../base/json';
import type { Values } from '../../problem/objectives';
import type { RunState } from '../../run/state/state';
import { guidanceOf } from '../../searches/pareto/state/state';
import { Button } from '../controls/Button';
import { Form } from '../controls/Form';
import { LimitField } from '../controls/LimitField';
import { Panel } from '../controls/Panel';
import { useEditOf } from '../drafts/use-draft';
import { steerRun } from '../session/commands';

const AIM = z.record(z.string(), z.number());

export function AimCard({ state }: { state: RunState }): ReactNode {
  const saved = guidanceOf(state).aim ?? {};
  const [aim, setAim] = useEditOf<Values>(saved, state.id, 'aim', AIM);
  const submit = (form: HTMLFormElement): void => {
    const unreadable = form.querySelector<HTMLElement>('[aria-invalid=true]');
    if (unreadable) unreadable.focus();
    else void steerRun(state.id, { type: 'aim', aim });
  };
  return (
    <Panel
      title="Aim"
      hint="The search works on the part of the front within these values. Dragging a box on the chart sets them too."
    >
      <Form className="stack" onSubmit={({ currentTarget }) => submit(currentTarget)}>
        <div className="fields">
          {state.problem.objectives.map((objective) => (
            <LimitField
              key={objective.name}
              owner={`aim.${state.id}`}
              objective={objective}
              limits={aim}
              placeholder="any"
              onChange={setAim}
            />
          ))}
        </div>
        <div className="row">
          <Button label="Set the aim" disabled={canonicalKey(aim) === canonicalKey(saved)} />
          {state.settings.proposer === 'random' && (
            <span className="faint">The random proposer ignores it.</span>
          )}
        </div>
      </Form>
    </Panel>
  );
}
