import { Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { own } from '../../base/json';
import { axisName } from '../../formats/chart/axes';
import { asNumber } from '../../numeric/as-number';
import type { Narrowing } from '../../problem/narrowing';
import { choicesOf, closestValue, isBounded, isRange } from '../../problem/parameters/values';
import type { BoundedParameter, RangeParameter } from '../../problem/schema';
import type { RunState } from '../../run/state/state';
import { guidanceOf } from '../../searches/pareto/state/state';
import { objectionToSteering } from '../../searches/run';
import { Check } from '../controls/Field';
import { Panel } from '../controls/Panel';
import { steerRun } from '../session/commands';
import { AddDialog } from './AddDialog';

/** Which values the proposers may still use. */
export function NarrowCard({ state }: { state: RunState }): ReactNode {
  const [adding, setAdding] = useState(false);
  return (
    <Panel
      title="Parameters"
      hint="Narrow one to keep the proposers within it. A single value fixes it."
      tools={
        <button className="button small" onClick={() => setAdding(true)}>
          <Plus /> Add a candidate
        </button>
      }
    >
      <ul className="narrowings">
        {Object.entries(state.problem.parameters).map(([name, parameter]) => {
          const narrowing = own(guidanceOf(state).narrowings, name);
          const props = { state, name, narrowing };
          return (
            isBounded(parameter) && (
              <li key={name}>
                {isRange(parameter) ? (
                  <RangeNarrower key={JSON.stringify(narrowing)} {...props} parameter={parameter} />
                ) : (
                  <ChoiceNarrower {...props} parameter={parameter} />
                )}
              </li>
            )
          );
        })}
      </ul>
      {adding && <AddDialog state={state} onClose={() => setAdding(false)} />}
    </Panel>
  );
}

interface Props<Kind extends BoundedParameter> {
  readonly state: RunState;
  readonly name: string;
  readonly parameter: Kind;
  readonly narrowing: Narrowing | undefined;
}

function RangeNarrower({ state, name, parameter, narrowing }: Props<RangeParameter>): ReactNode {
  const range = narrowing && 'low' in narrowing ? narrowing : undefined;
  const [ends, setEnds] = useState({ low: String(range?.low ?? ''), high: String(range?.high ?? '') });
  const [error, setError] = useState<string | null>(null);
  const endAt = (text: string, otherwise: number): number =>
    text.trim() === '' ? otherwise : (asNumber(text) ?? NaN);
  const wanted =
    (ends.low + ends.high).trim() === ''
      ? null
      : {
          low: endAt(ends.low, parameter.low),
          high: endAt(ends.high, closestValue(parameter, parameter.high)),
        };
  const changed = JSON.stringify(wanted) !== JSON.stringify(narrowing ?? null);
  const submit = (): void => {
    const steering = { type: 'narrow', name, narrowing: wanted } as const;
    const fault =
      wanted && Number.isNaN(wanted.low + wanted.high)
        ? 'Give numbers, such as 0.5.'
        : objectionToSteering(state, steering);
    setError(fault);
    if (fault === null) void steerRun(state.id, steering);
  };
  const input = (end: 'low' | 'high', label: string): ReactNode => (
    <input
      className="input figures"
      inputMode="decimal"
      aria-label={`${label} ${name}`}
      placeholder={String(parameter[end])}
      value={ends[end]}
      onChange={({ target }) => setEnds({ ...ends, [end]: target.value })}
    />
  );
  return (
    <form
      aria-label={`Narrow ${name}`}
      onSubmit={(event) => {
        event.preventDefault();
        submit();
      }}
    >
      <span className={narrowing ? 'narrowed' : undefined}>{axisName({ name, unit: parameter.unit })}</span>
      <div className="row">
        {input('low', 'Lowest')} <span className="faint">to</span> {input('high', 'Highest')}
        <button className="button small primary" disabled={!changed}>
          Apply
        </button>
      </div>
      {error && changed && (
        <p className="field-error" role="alert">
          {error}
        </p>
      )}
    </form>
  );
}

/** A tick acts at once, and the last one can't be taken off. */
function ChoiceNarrower({
  state,
  name,
  parameter,
  narrowing,
}: Props<Exclude<BoundedParameter, RangeParameter>>): ReactNode {
  const all = choicesOf(parameter);
  const [sent, setSent] = useState<typeof all | null>(null);
  const kept = sent ?? (narrowing && 'choices' in narrowing ? narrowing.choices : all);
  const toggle = async (toggled: unknown): Promise<void> => {
    const choices = all.filter((choice) => kept.includes(choice) !== (choice === toggled));
    if (choices.length === 0) return;
    setSent(choices);
    await steerRun(state.id, {
      type: 'narrow',
      name,
      narrowing: choices.length < all.length ? { choices } : null,
    });
    setSent((latest) => (latest === choices ? null : latest));
  };
  return (
    <form aria-label={`Narrow ${name}`}>
      <span className={narrowing ? 'narrowed' : undefined}>{axisName({ name, unit: parameter.unit })}</span>
      <div className="row">
        {all.map((choice, index) => (
          <Check
            key={index}
            label={String(choice)}
            checked={kept.includes(choice)}
            onChange={() => void toggle(choice)}
          />
        ))}
      </div>
    </form>
  );
}
