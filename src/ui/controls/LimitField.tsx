import { type ReactNode } from 'react';
import { z } from 'zod';
import { own } from '../../base/json';
import { rounded } from '../../base/wording';
import { lossOf, type Values } from '../../problem/objectives';
import type { Objective } from '../../problem/schema';
import { useDraft } from '../drafts/use-draft';
import { Field } from './Field';
import { typedQuantity } from './text/typed-quantity';

const TYPED = z.object({ text: z.string(), value: z.number().optional() });

interface Props {
  /** The owner of the field's draft. */
  readonly owner: string;
  readonly objective: Objective;
  readonly limits: Values;
  readonly placeholder?: string;
  readonly onChange: (limits: Values) => void;
}

/** A field for the worst acceptable value of an objective. An empty or unreadable field sets no limit. */
export function LimitField({ owner, objective, limits, placeholder, onChange }: Props): ReactNode {
  const { name, goal, target = 0, unit } = objective;
  const words = { min: 'at most', max: 'at least', target: `at most this far from ${target}` };
  const value = own(limits, name);
  const [typed, setTyped] = useDraft(owner, `limit.${name}`, TYPED);
  // Around a target, a person thinks in distances, while a limit is a value that lies so far from the target.
  const shown = value !== undefined && goal === 'target' ? rounded(lossOf(objective, value), 12) : value;
  const limitOf = (given: number | undefined): number | undefined =>
    given !== undefined && goal === 'target' ? rounded(target + Math.abs(given), 14) : given;
  const text = typed && typed.value === value ? typed.text : undefined;
  const { error, hint } = typedQuantity(text ?? '', objective);
  return (
    <Field
      label={`${name} ${words[goal]}${unit ? ` (${unit})` : ''}`}
      inputMode="decimal"
      placeholder={placeholder}
      value={text ?? String(shown ?? '')}
      error={error && `${error} Until then, this sets no limit.`}
      hint={hint}
      onChange={(next) => {
        const number = limitOf(typedQuantity(next, objective).value);
        setTyped({ text: next, value: number });
        const others = Object.entries(limits).filter(([other]) => other !== name);
        onChange(Object.fromEntries(number === undefined ? others : [...others, [name, number]]));
      }}
    />
  );
}
