import { useContext, type ReactNode } from 'react';
import { asNumber } from '../../../../numeric/as-number';
import { Check, Field, Select } from '../../../controls/Field';
import '../../../parameters/parameters.css';
import { TEXT } from '../../../drafts/schemas';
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

export function MixtureFields({ mixture, names, onChange }: Props): ReactNode {
  const { parts, relation, total } = mixture;
  const [typed, setTyped] = useDraft(useContext(FormContext).id, `total.${parts.join()}`, TEXT);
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
          value={typed ?? String(total)}
          error={typed !== undefined && asNumber(typed) === undefined ? 'Give a number.' : null}
          onChange={(text) => {
            setTyped(text);
            onChange({ ...mixture, total: asNumber(text) ?? total });
          }}
          onBlur={() => setTyped(undefined)}
        />
      </div>
    </>
  );
}
