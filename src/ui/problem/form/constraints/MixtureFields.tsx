import { useContext, type ReactNode } from 'react';
import { z } from 'zod';
import { Check, Field, Select } from '../../../controls/Field';
import { faultInNumber, typedNumber } from '../../../controls/text/typed-number';
import '../../../parameters/parameters.css';
import { useDraft } from '../../../drafts/use-draft';
import { FormContext } from '../context';
import type { Mixture } from './mixture';

interface Props {
  readonly mixture: Mixture;
  /** The parameters that may be parts. */
  readonly names: readonly string[];
  readonly onChange: (mixture: Mixture) => void;
}

const RELATIONS = { '===': 'exactly', '<=': 'at most' };

/** An unreadable text leaves the total as it was `before` the typing, and not at the digits that came first. */
const TYPED = z.object({ text: z.string(), before: z.number() });

export function MixtureFields({ mixture, names, onChange }: Props): ReactNode {
  const { parts, relation, total } = mixture;
  const [typed, setTyped] = useDraft(useContext(FormContext).id, `total.${parts.join()}`, TYPED);
  const fault = typed && faultInNumber(typed.text);
  const toggle = (name: string, isPart: boolean): void => {
    const next = names.filter((other) => (other === name ? isPart : parts.includes(other)));
    if (next.length > 0) onChange({ ...mixture, parts: next });
  };
  return (
    <>
      <div className="item-checks">
        {names.map((name) => (
          <Check
            key={name}
            label={name}
            checked={parts.includes(name)}
            onChange={(isPart) => toggle(name, isPart)}
          />
        ))}
      </div>
      <div className="mixture-total">
        <Select
          label="These add up to"
          value={relation}
          options={RELATIONS}
          onChange={(next) => onChange({ ...mixture, relation: next })}
        />
        <Field
          label="Total"
          inputMode="decimal"
          value={typed?.text ?? String(total)}
          error={fault}
          onChange={(text) => {
            const before = typed?.before ?? total;
            setTyped({ text, before });
            onChange({ ...mixture, total: typedNumber(text) ?? before });
          }}
          onBlur={() => fault ?? setTyped(undefined)}
        />
      </div>
    </>
  );
}
