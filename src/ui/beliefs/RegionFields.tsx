import type { ReactNode } from 'react';
import { asText, hasValue, own } from '../../base/json';
import type { Choice } from '../../problem/parameters/contract';
import { domainOf } from '../../problem/parameters/table';
import type { Parameters } from '../../problem/schema';
import { Check, Field, Select } from '../controls/Field';
import { doubtAbout, typedNumber } from '../controls/text/typed-number';

/** A region as it is typed. An empty end is open. */
export interface TypedRegion {
  readonly parameter: string;
  readonly min: string;
  readonly max: string;
  readonly choices: readonly Choice[];
}

export function emptyRegion(parameter = ''): TypedRegion {
  return { parameter, min: '', max: '', choices: [] };
}

/** The region with its ends as numbers. An end that can't be read stays a text, which the belief's checks refuse. */
export function withNumbers(region: TypedRegion): object {
  const { min, max } = region;
  return { ...region, min: typedNumber(min) ?? min, max: typedNumber(max) ?? max };
}

export function optionsOf(names: readonly string[]): Record<string, string> {
  return Object.fromEntries(names.map((name) => [name, name]));
}

interface Props {
  readonly label: string;
  /** The parameters that have a range or choices. */
  readonly names: readonly string[];
  readonly parameters: Parameters;
  readonly region: TypedRegion;
  readonly onChange: (region: TypedRegion) => void;
}

/** A parameter, with two ends of its range or some of its choices. */
export function RegionFields({ label, names, parameters, region, onChange }: Props): ReactNode {
  const parameter = own(parameters, region.parameter);
  const { range, choices } = parameter ? domainOf(parameter) : {};
  const toggle = (toggled: Choice, listed: readonly Choice[]): void =>
    onChange({
      ...region,
      choices: listed.filter((one) => hasValue(region.choices, one) !== (one === toggled)),
    });
  const end = (key: 'min' | 'max', name: string, otherwise: number): ReactNode => (
    <Field
      label={name}
      inputMode="decimal"
      placeholder={String(otherwise)}
      value={region[key]}
      error={doubtAbout(region[key])}
      onChange={(text) => onChange({ ...region, [key]: text.trim() })}
    />
  );
  return (
    <div className="belief-fields">
      <Select
        label={label}
        value={region.parameter}
        options={optionsOf(names)}
        onChange={(name) => onChange(emptyRegion(name))}
      />
      {range && end('min', 'From', range.low)}
      {range && end('max', 'To', range.high)}
      {choices && (
        <div className="row" role="group" aria-label={`Values of ${region.parameter}`}>
          {choices.sorted.map((choice, index) => (
            <Check
              key={index}
              label={asText(choice)}
              checked={hasValue(region.choices, choice)}
              onChange={() => toggle(choice, choices.sorted)}
            />
          ))}
        </div>
      )}
    </div>
  );
}
