import type { ReactNode } from 'react';
import type { Objective } from '../../problem/schema';
import { usesModel, type ProposerName } from '../../run/settings/proposers';
import { editConnection, isUsable, useConnection } from '../connection/store';
import { Check } from '../controls/Field';
import { Segmented } from '../controls/Segmented';
import { PromptSettingsFields } from '../prompt/setup/PromptSettingsFields';
import { NumberField, TargetField, type FormProps } from './NumberField';
import { errorIn, namesOf, SWITCHES, type NumberName } from './form';

interface Props extends FormProps {
  /** The fields that are in view from the start. */
  readonly first: readonly NumberName[];
  readonly objectives: readonly Objective[];
  /** Whether the others are in view too. */
  readonly expanded?: boolean;
}

export const PROPOSER_LABELS: Readonly<Record<ProposerName, string>> = {
  builtin: 'Built-in',
  hybrid: 'Hybrid',
  model: 'Model',
  random: 'Random',
};

const SEARCH_FIELDS: readonly NumberName[] = [
  'population',
  'generations',
  'concurrency',
  'minBatch',
  'maxSeconds',
  'patience',
];
const MODEL_FIELDS: readonly NumberName[] = [
  'maxCostUsd',
  'maxTokens',
  'batchSize',
  'repairRounds',
  'failureExamples',
  'callConcurrency',
  'retries',
  'callTimeout',
  'temperature',
  'maxOutputTokens',
];

export function SettingsFields({ form, onChange, first, objectives, expanded }: Props): ReactNode {
  const { evolution } = form;
  if (evolution)
    return <PromptSettingsFields {...{ form, onChange, evolution, first, expanded }} score={objectives[0]} />;
  const field = (name: NumberName): ReactNode => <NumberField key={name} {...{ form, onChange, name }} />;
  const main: readonly NumberName[] = usesModel(form.proposer)
    ? [...new Set([...first, 'maxCostUsd', 'maxTokens'] as const)]
    : first;
  // A field with an error stays in view whatever the proposer, or nothing would say why the form is refused.
  const more = [
    ...SEARCH_FIELDS,
    ...MODEL_FIELDS.filter((name) => usesModel(form.proposer) || errorIn(form, name)),
  ];
  return (
    <>
      <div className="field">
        <span className="label">Proposer</span>
        <Segmented
          label="Proposer"
          value={form.proposer}
          options={PROPOSER_LABELS}
          onChange={(proposer) => onChange({ ...form, proposer })}
        />
        <ProposerNote proposer={form.proposer} />
      </div>
      <div className="fields">{main.map(field)}</div>
      <details open={expanded}>
        <summary>More settings</summary>
        <div className="stack">
          <div className="fields">{more.filter((name) => !main.includes(name)).map(field)}</div>
          <div className="stack tight">
            <div className="fields">
              {objectives.map((objective) => (
                <TargetField key={objective.name} {...{ form, onChange, objective }} />
              ))}
            </div>
            <p className="faint">
              The run ends early when one candidate reaches every target, or when its patience passes without
              a gain for the front.
            </p>
          </div>
          <Check
            label="Pause when an evaluation fails"
            checked={form.stopOnFailure}
            onChange={(stopOnFailure) => onChange({ ...form, stopOnFailure })}
          />
          <div>
            <Check
              label="Don't wait for slow evaluations"
              checked={form.async}
              onChange={(async) => onChange({ ...form, async })}
            />
            {form.async && (
              <p className="faint">The run then depends on which ends first, and can&apos;t be repeated.</p>
            )}
          </div>
          {form.proposer !== 'random' && (
            <div className="stack tight">
              {namesOf(SWITCHES).map((name) => (
                <Check
                  key={name}
                  label={SWITCHES[name]}
                  checked={form[name]}
                  onChange={(on) => onChange({ ...form, [name]: on })}
                />
              ))}
            </div>
          )}
        </div>
      </details>
    </>
  );
}

function ProposerNote({ proposer }: { proposer: ProposerName }): ReactNode {
  const connection = useConnection((store) => store.connection);
  if (proposer === 'builtin')
    return (
      <p className="faint">
        A statistical surrogate that learns from each result. It needs no key and no network.
      </p>
    );
  if (proposer === 'random')
    return <p className="faint">Uniform draws that learn nothing: the baseline that the others must beat.</p>;
  const usable = isUsable(connection);
  return (
    <p className="faint">
      {usable ? connection.model : 'A language model'} proposes, and explains what failed.{' '}
      {proposer === 'hybrid' && 'The surrogate screens its candidates, and adds its own. '}
      <button type="button" className="link" onClick={() => editConnection()}>
        {usable ? 'Change' : 'Connect one'}
      </button>
    </p>
  );
}
