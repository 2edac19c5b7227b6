import { type ReactNode } from 'react';
import { z } from 'zod';
import { own } from '../../base/json';
import { asNumber } from '../../numeric/as-number';
import type { Values } from '../../problem/objectives';
import type { Objective } from '../../problem/schema';
import { useDraft } from '../drafts/use-draft';
import { Field } from './Field';

const TYPED = z.object({ text: z.string(), value: z.number().optional() });

interface Props {
  /** The owner of the field's draft. */
  readonly owner: string;
  readonly objective: Objective;
  readonly limits: Values;
  readonly placeholder?: string;
  readonly onChange: (limits: Values) => void;
}

/** A field for the worst acceptable value of an objective. An empty field sets no limit, and a bad one keeps the last. */
export function LimitField({ owner, objective, limits, placeholder, onChange }: Props): ReactNode {
  const { name, goal, target, unit } = objective;
  const words = { min: 'at most', max: 'at least', target: `as near to ${target} as` };
  const value = own(limits, name);
  const [typed, setTyped] = useDraft(owner, `limit.${name}`, TYPED);
  const text = typed && typed.value === value ? typed.text : String(value ?? '');
  const isBad = (given: string): boolean => given.trim() !== '' && asNumber(given) === undefined;
  return (
    <Field
      label={`${name} ${words[goal]}${unit ? ` (${unit})` : ''}`}
      inputMode="decimal"
      placeholder={placeholder}
      value={text}
      error={isBad(text) ? 'Give a number, such as 0.5.' : null}
      onChange={(next) => {
        const number = isBad(next) ? value : asNumber(next);
        setTyped({ text: next, value: number });
        const others = Object.entries(limits).filter(([other]) => other !== name);
        onChange(Object.fromEntries(number === undefined ? others : [...others, [name, number]]));
      }}
    />
  );
}
