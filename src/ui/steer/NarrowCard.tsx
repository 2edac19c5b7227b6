import { Plus } from 'lucide-react';
import { Fragment, useState, type ReactNode } from 'react';
import { own } from '../../problem/json';
import type { Narrowing } from '../../problem/narrowing';
import type { BoundedParameter } from '../../problem/schema';
import { asNumber, choicesOf, closestValue, isBounded, isRange } from '../../problem/values';
import type { RunState } from '../../run/state';
import { objectionToSteering } from '../../search/steer';
import { axisName } from '../chart/axes';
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
          const narrowing = own(state.guidance.narrowings, name);
          return (
            isBounded(parameter) && (
              <Narrower
                key={`${name} ${JSON.stringify(narrowing)}`}
                {...{ state, name, parameter, narrowing }}
              />
            )
          );
        })}
      </ul>
      {adding && <AddDialog state={state} onClose={() => setAdding(false)} />}
    </Panel>
  );
}

interface Props {
  readonly state: RunState;
  readonly name: string;
  readonly parameter: BoundedParameter;
  readonly narrowing: Narrowing | undefined;
}

function Narrower({ state, name, parameter, narrowing }: Props): ReactNode {
  const all = isRange(parameter) ? [] : choicesOf(parameter);
  const range = narrowing && 'low' in narrowing ? narrowing : undefined;
  const [ends, setEnds] = useState({ low: String(range?.low ?? ''), high: String(range?.high ?? '') });
  const [choices, setChoices] = useState(narrowing && 'choices' in narrowing ? narrowing.choices : all);
  const endAt = (text: string, otherwise: number): number =>
    text.trim() === '' ? otherwise : (asNumber(text) ?? NaN);
  const wanted: Narrowing | null = isRange(parameter)
    ? (ends.low + ends.high).trim() === ''
      ? null
      : {
          low: endAt(ends.low, parameter.low),
          high: endAt(ends.high, closestValue(parameter, parameter.high)),
        }
    : choices.length === all.length
      ? null
      : { choices: all.filter((choice) => choices.includes(choice)) };
  const [error, setError] = useState<string | null>(null);
  const submit = (): void => {
    const steering = { type: 'narrow', name, narrowing: wanted } as const;
    const objection =
      wanted &&
      ('choices' in wanted
        ? choices.length === 0 && 'Keep at least one choice.'
        : Number.isNaN(wanted.low + wanted.high) && 'Give numbers, such as 0.5.');
    const fault = objection === false ? objectionToSteering(state, steering) : objection;
    setError(fault);
    if (fault === null) void steerRun(state.id, steering);
  };
  return (
    <li>
      <form
        aria-label={`Narrow ${name}`}
        onSubmit={(event) => {
          event.preventDefault();
          submit();
        }}
      >
        <span className={narrowing ? 'narrowed' : undefined}>{axisName({ name, unit: parameter.unit })}</span>
        <div className="row">
          {isRange(parameter)
            ? (['low', 'high'] as const).map((end) => (
                <Fragment key={end}>
                  {end === 'high' && <span className="faint">to</span>}
                  <input
                    className="input figures"
                    inputMode="decimal"
                    aria-label={`${end === 'low' ? 'Lowest' : 'Highest'} ${name}`}
                    placeholder={String(parameter[end])}
                    value={ends[end]}
                    onChange={({ target }) => setEnds({ ...ends, [end]: target.value })}
                  />
                </Fragment>
              ))
            : all.map((choice, index) => (
                <Check
                  key={index}
                  label={String(choice)}
                  checked={choices.includes(choice)}
                  onChange={(on) =>
                    setChoices(on ? [...choices, choice] : choices.filter((other) => other !== choice))
                  }
                />
              ))}
        </div>
        <button
          className="button small"
          disabled={JSON.stringify(wanted) === JSON.stringify(narrowing ?? null)}
        >
          Apply
        </button>
        {error && (
          <p className="field-error" role="alert">
            {error}
          </p>
        )}
      </form>
    </li>
  );
}
