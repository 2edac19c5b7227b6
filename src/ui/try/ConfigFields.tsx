import type { ReactNode } from 'react';
import { asText, indexOfValue, mapValues, own, type Json } from '../../base/json';
import { axisName } from '../../formats/chart/axes';
import { isActive } from '../../problem/conditions';
import { elementsOf } from '../../problem/parameters/items';
import { domainOf, type Parameter } from '../../problem/parameters/table';
import type { Config, Problem } from '../../problem/schema';
import { firstConfig } from '../../problem/space';
import { CodeInput } from '../code/CodeInput';
import { Field, Select } from '../controls/Field';
import { doubtAbout, typedNumber } from '../controls/text/typed-number';
import { ItemsInput } from '../parameters/ItemsInput';
import './try.css';

/** The config that the typed values give, with the seed's or a middle value for each of the rest. */
export function configTyped(problem: Problem, typed: Config): Config {
  const values = mapValues(typed, (value, name) => {
    const parameter = own(problem.parameters, name);
    const domain = parameter && domainOf(parameter);
    return domain?.read(domain.range && typeof value === 'string' ? (typedNumber(value) ?? value) : value);
  });
  return firstConfig(problem, values);
}

interface Props {
  readonly problem: Problem;
  readonly typed: Config;
  readonly onChange: (typed: Config) => void;
  /** The editors for code open only on a click. */
  readonly foldsCode?: boolean;
}

/** A field for each active parameter. */
export function ConfigFields({ problem, typed, onChange, foldsCode }: Props): ReactNode {
  const config = configTyped(problem, typed);
  return (
    <div className="fields try-fields">
      {Object.entries(problem.parameters)
        .filter(([, parameter]) => isActive(parameter, config))
        .map(([name, parameter]) => (
          <ValueInput
            key={name}
            name={name}
            parameter={parameter}
            value={own(config, name)}
            typed={own(typed, name)}
            foldsCode={foldsCode}
            onChange={(value) => onChange({ ...typed, [name]: value })}
          />
        ))}
    </div>
  );
}

interface InputProps extends Pick<Props, 'foldsCode'> {
  readonly name: string;
  readonly parameter: Parameter;
  readonly value: Json | undefined;
  readonly typed: Json | undefined;
  readonly onChange: (value: Json) => void;
}

function ValueInput({ name, parameter, value = '', typed, onChange, foldsCode }: InputProps): ReactNode {
  const label = axisName({ name, unit: parameter.unit });
  const domain = domainOf(parameter);
  const error = domain.fault(value) && `Give ${domain.describe(5)}.`;
  if (domain.code) {
    const fault = domain.fault(value);
    return (
      <CodeInput
        file={domain.code.file}
        folded={foldsCode}
        text={asText(value)}
        error={fault && `It${fault}.`}
        onChange={onChange}
      />
    );
  }
  if (domain.items) {
    const fault = domain.fault(value);
    return (
      <ItemsInput
        label={label}
        items={domain.items}
        list={elementsOf(value)}
        error={fault && `It${fault}.`}
        onChange={onChange}
      />
    );
  }
  if (domain.choices) {
    const choices = domain.choices.listed;
    const options = Object.fromEntries(choices.map((choice, index) => [`choice ${index}`, asText(choice)]));
    const index = indexOfValue(choices, value);
    return (
      <Select
        label={label}
        value={index < 0 ? '' : `choice ${index}`}
        options={options}
        error={error}
        onChange={(key) => {
          const choice = choices[Object.keys(options).indexOf(key)];
          if (choice !== undefined) onChange(choice);
        }}
      />
    );
  }
  if (domain.range)
    return (
      <Field
        label={label}
        value={asText(typed ?? value)}
        error={error && (doubtAbout(asText(value)) ?? error)}
        onChange={onChange}
      />
    );
  return (
    <div className="field whole-row">
      <span className="label">{label}</span>
      <textarea
        className="input code"
        aria-label={label}
        rows={3}
        value={asText(typed ?? value)}
        onChange={({ target }) => onChange(target.value)}
      />
      {error && <p className="field-error">{error}</p>}
    </div>
  );
}
