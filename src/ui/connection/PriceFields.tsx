import type { ReactNode } from 'react';
import type { Price } from '../../models/call';
import { Disclosure } from '../controls/Disclosure';
import { Field } from '../controls/Field';
import { doubtAbout, typedNumber } from '../controls/text/typed-number';

type PriceTexts = Readonly<Record<keyof Price, string>>;

export function priceTexts(price: Price | null): PriceTexts {
  return { input: String(price?.input ?? ''), output: String(price?.output ?? '') };
}

/** Null for no price, and undefined for one that is only half there. */
export function priceFrom({ input, output }: PriceTexts): Price | null | undefined {
  if (input.trim() === '' && output.trim() === '') return null;
  const [read, written] = [amountIn(input), amountIn(output)];
  return read === undefined || written === undefined ? undefined : { input: read, output: written };
}

function amountIn(text: string): number | undefined {
  const amount = typedNumber(text);
  return amount !== undefined && amount >= 0 ? amount : undefined;
}

interface Props {
  readonly texts: PriceTexts;
  /** The other model for which the prices were given. Empty if they are the chosen model's. */
  readonly givenFor: string;
  readonly onChange: (texts: PriceTexts) => void;
}

export function PriceFields({ texts, givenFor, onChange }: Props): ReactNode {
  const incomplete = priceFrom(texts) === undefined;
  const field = (part: keyof Price, label: string): ReactNode => (
    <Field
      label={label}
      inputMode="decimal"
      placeholder="optional"
      value={texts[part]}
      error={
        incomplete && amountIn(texts[part]) === undefined
          ? (doubtAbout(texts[part]) ?? 'Give a number, such as 0.25.')
          : null
      }
      onChange={(text) => onChange({ ...texts, [part]: text })}
    />
  );
  return (
    <Disclosure summary="Prices, to see what a run costs" needed={texts.input !== '' || texts.output !== ''}>
      <div className="stack tight">
        <div className="fields">
          {field('input', 'Input price')}
          {field('output', 'Output price')}
        </div>
        <p className="faint">
          {givenFor
            ? `These prices were given for ${givenFor}. Check that they still hold.`
            : 'Dollars for a million tokens, to estimate cost and to allow a ceiling in dollars.'}
        </p>
      </div>
    </Disclosure>
  );
}
