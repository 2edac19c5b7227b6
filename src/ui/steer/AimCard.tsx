import { useState, type ReactNode } from 'react';
import { canonicalKey } from '../../base/json';
import type { Values } from '../../problem/objectives';
import type { RunState } from '../../run/state/state';
import { guidanceOf } from '../../searches/pareto/state/state';
import { Button } from '../controls/Button';
import { Form } from '../controls/Form';
import { LimitField } from '../controls/LimitField';
import { Panel } from '../controls/Panel';
import { steerRun } from '../session/commands';

export function AimCard({ state }: { state: RunState }): ReactNode {
  const saved = guidanceOf(state).aim ?? {};
  const [edit, setEdit] = useState<{ of: string; aim: Values } | null>(null);
  const aim = edit?.of === canonicalKey(saved) ? edit.aim : saved;
  return (
    <Panel
      title="Aim"
      hint="The search works on the part of the front within these values. Dragging a box on the chart sets them too."
    >
      <Form
        className="stack"
        onSubmit={() => void steerRun(state.id, { type: 'aim', aim }).then(() => setEdit(null))}
      >
        <div className="fields">
          {state.problem.objectives.map((objective) => (
            <LimitField
              key={objective.name}
              objective={objective}
              limits={aim}
              placeholder="any"
              onChange={(next) => setEdit({ of: canonicalKey(saved), aim: next })}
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
