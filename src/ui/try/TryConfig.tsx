import { FlaskConical } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { isActive } from '../../problem/conditions';
import { describeValues, faultIn, normaliseConfig } from '../../problem/config';
import { asText, own, type Json } from '../../problem/json';
import type { Config, Parameter, Problem } from '../../problem/schema';
import { firstConfig } from '../../problem/space';
import type { Tried } from '../../search/try-config';
import { Field, Select } from '../controls/Field';
import { Notice } from '../controls/Notice';
import { useTask } from '../controls/use-task';
import { tryConfig } from '../session/commands';
import { TriedResult } from './TriedResult';
import './try.css';

interface Props {
  /** Null while it has errors. */
  readonly problem: Problem | null;
  /** Adds a config to the problem's seeds. */
  readonly onKeep?: (config: Config) => void;
}

/** Measures one config outside any run, to see that the evaluator works before anything is spent on it. */
export function TryConfig({ problem, onKeep }: Props): ReactNode {
  const [typed, setTyped] = useState<Config>({});
  const [triedWith, setTriedWith] = useState('');
  const { busy, result, error, start, cancel } = useTask<Tried>();
  if (problem && 'manual' in problem.evaluator) return null;
  const parameters = problem?.parameters ?? {};
  const known = Object.fromEntries(Object.entries(typed).filter(([name]) => Object.hasOwn(parameters, name)));
  const config = problem ? firstConfig(problem, normaliseEach(problem, known)) : {};
  const outdated = result !== null && triedWith !== measuredBy(problem);
  const isSeed = problem?.seeds.some(
    (seed) => JSON.stringify(normaliseConfig(parameters, seed)) === JSON.stringify(result?.config),
  );

  return (
    <form
      className="card padded stack"
      aria-label="Try one config"
      onSubmit={(event) => {
        event.preventDefault();
        setTriedWith(measuredBy(problem));
        if (problem) start((signal) => tryConfig(problem, config, signal));
      }}
    >
      <div>
        <h2>Try one config</h2>
        <p className="faint">
          {problem ? 'See that the evaluator works before you start a run.' : 'Mend the errors first.'}
        </p>
      </div>
      <div className="fields try-fields">
        {Object.entries(parameters)
          .filter(([, parameter]) => isActive(parameter, config))
          .map(([name, parameter]) => (
            <ValueInput
              key={name}
              {...{ name, parameter }}
              value={own(config, name) ?? ''}
              typed={own(typed, name)}
              onChange={(value) => setTyped({ ...typed, [name]: value })}
            />
          ))}
      </div>
      <div className="row">
        <button className="button" disabled={!problem || busy}>
          <FlaskConical />
          Try it
        </button>
        {busy && (
          <button type="button" className="button quiet" onClick={cancel}>
            Cancel
          </button>
        )}
        {onKeep && !outdated && result?.outcome.status === 'valid' && !isSeed && (
          <button type="button" className="button quiet" onClick={() => onKeep(result.config)}>
            Keep it as a seed
          </button>
        )}
        <span className="faint" role="status">
          {busy && 'Measuring…'}
          {outdated && 'The problem has changed since this result.'}
        </span>
      </div>
      {error && <Notice warm>{error}</Notice>}
      {result && <TriedResult tried={result} objectives={problem?.objectives ?? []} />}
    </form>
  );
}

/** All of a problem that a result depends on. */
function measuredBy(problem: Problem | null): string {
  return JSON.stringify(
    problem && [problem.parameters, problem.constraints, problem.objectives, problem.evaluator],
  );
}

/** One by one, so that a conditional value is kept though its condition is not among them. */
function normaliseEach({ parameters }: Problem, typed: Config): Config {
  const always = Object.fromEntries(
    Object.entries(parameters).map(([name, parameter]) => [name, { ...parameter, when: undefined }]),
  );
  return normaliseConfig(always, typed);
}

interface InputProps {
  readonly name: string;
  readonly parameter: Parameter;
  readonly value: Json;
  readonly typed: Json | undefined;
  readonly onChange: (value: Json) => void;
}

function ValueInput({ name, parameter, value, typed, onChange }: InputProps): ReactNode {
  const label = parameter.unit ? `${name} (${parameter.unit})` : name;
  const error = faultIn(name, parameter, value) && `Give ${describeValues(parameter, 5)}.`;
  if (parameter.type === 'categorical' || parameter.type === 'bool') {
    const choices = parameter.type === 'bool' ? [true, false] : parameter.choices;
    const options = Object.fromEntries(choices.map((choice, index) => [`choice ${index}`, String(choice)]));
    const index = choices.findIndex((choice) => choice === value);
    return (
      <Select
        label={label}
        value={index < 0 ? '' : `choice ${index}`}
        options={options}
        error={error}
        onChange={(key) => onChange(choices[Number(key.slice(7))] ?? '')}
      />
    );
  }
  if (parameter.type === 'int' || parameter.type === 'float')
    return <Field label={label} value={asText(typed ?? value)} error={error} onChange={onChange} />;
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
