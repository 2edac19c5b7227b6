import { useState, type ReactNode, type SyntheticEvent } from 'react';
import { z } from 'zod';
import { axisName } from '../../formats/chart/axes';
import { combined, type Requirement } from '../../problem/requirements';
import { faultInNumber, typedNumber } from '../controls/text/typed-number';
import { useEditOf } from '../drafts/use-draft';
import '../steer/steer.css';
import './requirements.css';

interface ResultNumber {
  readonly name: string;
  readonly unit?: string;
}

const LIMIT_TEXTS = z.object({ min: z.string(), max: z.string() });

interface Props {
  /** The owner of the fields' drafts. */
  readonly owner: string;
  /** The numbers that may be limited. */
  readonly numbers: readonly ResultNumber[];
  readonly requirements: readonly Requirement[];
  readonly onChange: (requirements: Requirement[]) => void;
}

/** A lower and an upper limit for each number. Emptying both lifts its requirement. */
export function RequirementFields({ owner, numbers, requirements, onChange }: Props): ReactNode {
  const all = combined(requirements);
  return (
    <ul className="narrowings requirement-fields">
      {numbers.map((number) => {
        const saved = all.find(({ name }) => name === number.name);
        const apply = (wanted: readonly Requirement[]): void =>
          onChange(saved ? all.flatMap((one) => (one === saved ? wanted : one)) : [...all, ...wanted]);
        return (
          <li key={number.name}>
            <Limits key={JSON.stringify(saved)} {...{ owner, number, saved, apply }} />
          </li>
        );
      })}
    </ul>
  );
}

interface LimitsProps extends Pick<Props, 'owner'> {
  readonly number: ResultNumber;
  readonly saved: Requirement | undefined;
  /** Takes the number's new requirement, or none. */
  readonly apply: (wanted: readonly Requirement[]) => void;
}

function Limits({ owner, number, saved, apply }: LimitsProps): ReactNode {
  const { name } = number;
  const savedTexts = { min: String(saved?.min ?? ''), max: String(saved?.max ?? '') };
  const [texts, setTexts] = useEditOf(savedTexts, owner, `require.${name}`, LIMIT_TEXTS);
  const [error, setError] = useState<string | null>(null);
  const [min, max] = [texts.min, texts.max].map((text) =>
    text.trim() === '' ? undefined : (typedNumber(text) ?? NaN),
  );
  const changed = min !== saved?.min || max !== saved?.max;
  const submit = (event: SyntheticEvent): void => {
    event.preventDefault();
    const fault = faultInNumber(texts.min) ?? faultInNumber(texts.max) ?? faultInLimits(min, max);
    setError(fault);
    if (fault === null) apply(min === undefined && max === undefined ? [] : combined([{ name, min, max }]));
  };
  const input = (end: 'min' | 'max', words: string): ReactNode => (
    <label className="row">
      <span className="faint">{words}</span>
      <input
        className="input figures"
        inputMode="decimal"
        aria-label={`Require ${name} ${words}`}
        placeholder="any"
        value={texts[end]}
        onChange={({ target }) => setTexts({ ...texts, [end]: target.value })}
      />
    </label>
  );
  return (
    <form aria-label={`Requirement on ${name}`} onSubmit={submit}>
      <span className={saved && 'narrowed'}>{axisName(number)}</span>
      <div className="row">
        {input('min', 'at least')}
        {input('max', 'at most')}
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

function faultInLimits(min = -Infinity, max = Infinity): string | null {
  return min > max ? 'The lower limit is above the upper one.' : null;
}
