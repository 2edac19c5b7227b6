import { Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { z } from 'zod';
import { asText, hasValue, own } from '../../base/json';
import { axisName } from '../../formats/chart/axes';
import type { Narrowing } from '../../problem/narrowing';
import type { Choice, NumberRange } from '../../problem/parameters/contract';
import { domainOf } from '../../problem/parameters/table';
import type { RunState } from '../../run/state/state';
import { guidanceOf } from '../../searches/pareto/state/state';
import { objectionToSteering } from '../../searches/run';
import { Button } from '../controls/Button';
import { Check } from '../controls/Field';
import { Form } from '../controls/Form';
import { Panel } from '../controls/Panel';
import { faultInNumber, typedNumber } from '../controls/text/typed-number';
import { useEditOf } from '../drafts/use-draft';
import { steerRun } from '../session/commands';
import { useSent } from '../session/use-sent';
import { AddDialog } from './AddDialog';

const ENDS = z.object({ low: z.string(), high: z.string() });

/** Which values the proposers may still use. */
export function NarrowCard({ state }: { state: RunState }): ReactNode {
  const [adding, setAdding] = useState(false);
  return (
    <Panel
      title="Parameters"
      hint="Narrow one to keep the proposers, and the candidates that are queued, within it. A single value fixes it."
      tools={<Button variant="small" icon={Plus} label="Add a candidate" onClick={() => setAdding(true)} />}
    >
      <ul className="narrowings">
        {Object.entries(state.problem.parameters).map(([name, parameter]) => {
          const { range, choices } = domainOf(parameter);
          if (!range && !choices) return null;
          const narrowing = own(guidanceOf(state).narrowings, name);
          const title = (
            <span className={narrowing && 'narrowed'}>{axisName({ name, unit: parameter.unit })}</span>
          );
          const props = { state, name, title, narrowing };
          return (
            <li key={name}>
              {range && <RangeNarrower key={JSON.stringify(narrowing)} {...props} whole={range} />}
              {choices && <ChoiceNarrower {...props} whole={choices.sorted} />}
            </li>
          );
        })}
      </ul>
      {adding && <AddDialog state={state} onClose={() => setAdding(false)} />}
    </Panel>
  );
}

interface Props<Values> {
  readonly state: RunState;
  readonly name: string;
  readonly title: ReactNode;
  /** All the values that the problem allows. */
  readonly whole: Values;
  readonly narrowing: Narrowing | undefined;
}

function RangeNarrower({ state, name, title, whole, narrowing }: Props<NumberRange>): ReactNode {
  const range = narrowing && 'low' in narrowing ? narrowing : undefined;
  const saved = { low: String(range?.low ?? ''), high: String(range?.high ?? '') };
  const [ends, setEnds] = useEditOf(saved, state.id, `narrow.${name}`, ENDS);
  const [error, setError] = useState<string | null>(null);
  const endAt = (text: string, otherwise: number): number =>
    text.trim() === '' ? otherwise : (typedNumber(text) ?? NaN);
  const wanted =
    (ends.low + ends.high).trim() === ''
      ? null
      : { low: endAt(ends.low, whole.low), high: endAt(ends.high, whole.closest(whole.high)) };
  const changed = JSON.stringify(wanted) !== JSON.stringify(narrowing ?? null);
  const submit = (): void => {
    const steering = { type: 'narrow', name, narrowing: wanted } as const;
    const fault = faultInNumber(ends.low) ?? faultInNumber(ends.high) ?? objectionToSteering(state, steering);
    setError(fault);
    if (fault === null) void steerRun(state.id, steering);
  };
  const input = (end: 'low' | 'high', label: string): ReactNode => (
    <input
      className="input figures"
      inputMode="decimal"
      aria-label={`${label} ${name}`}
      placeholder={String(whole[end])}
      value={ends[end]}
      onChange={({ target }) => setEnds({ ...ends, [end]: target.value })}
    />
  );
  return (
    <Form aria-label={`Narrow ${name}`} onSubmit={submit}>
      {title}
      <div className="row">
        {input('low', 'Lowest')} <span className="faint">to</span> {input('high', 'Highest')}
        <Button variant="small primary" label="Apply" disabled={!changed} />
      </div>
      {error && changed && (
        <p className="field-error" role="alert">
          {error}
        </p>
      )}
    </Form>
  );
}

/** A change to a checkbox applies at once. The last ticked choice can't be unticked. */
function ChoiceNarrower({ state, name, title, whole, narrowing }: Props<readonly Choice[]>): ReactNode {
  const [kept, keep] = useSent(narrowing && 'choices' in narrowing ? narrowing.choices : whole, (choices) =>
    steerRun(state.id, {
      type: 'narrow',
      name,
      narrowing: choices.length < whole.length ? { choices: [...choices] } : null,
    }),
  );
  const toggle = (toggled: unknown): void => {
    const choices = whole.filter((choice) => hasValue(kept, choice) !== (choice === toggled));
    if (choices.length > 0) keep(choices);
  };
  return (
    <Form aria-label={`Narrow ${name}`}>
      {title}
      <div className="row">
        {whole.map((choice, index) => (
          <Check
            key={index}
            label={asText(choice)}
            checked={hasValue(kept, choice)}
            onChange={() => toggle(choice)}
          />
        ))}
      </div>
    </Form>
  );
}
