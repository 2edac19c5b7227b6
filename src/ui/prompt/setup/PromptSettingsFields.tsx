import type { ReactNode } from 'react';
import type { Objective } from '../../../problem/schema';
import type { EvolutionSettings } from '../../../searches/prompt/settings';
import { useModels } from '../../connection/models';
import { editConnection, type ModelRole } from '../../connection/store';
import { Check, Select } from '../../controls/Field';
import { NumberField, TargetField, type FormProps } from '../../settings/NumberField';
import type { NumberName } from '../../settings/form';

const LABELS: Partial<Record<NumberName, string>> = {
  budget: 'Budget (metric calls)',
  seed: 'Random seed',
  generations: 'Iterations',
  concurrency: 'Rows at once',
  patience: 'Patience (iterations)',
};

const MORE: readonly NumberName[] = [
  'generations',
  'patience',
  'maxSeconds',
  'maxTokens',
  'concurrency',
  'minibatch',
  'merges',
  'retries',
  'callTimeout',
  'temperature',
  'maxOutputTokens',
];

interface Props extends FormProps {
  readonly evolution: EvolutionSettings;
  readonly first: readonly NumberName[];
  readonly score: Objective | undefined;
  readonly expanded?: boolean;
}

export function PromptSettingsFields({
  form,
  onChange,
  evolution,
  first,
  score,
  expanded,
}: Props): ReactNode {
  const { connection, taskConnection, lacking } = useModels();
  const field = (name: NumberName): ReactNode => (
    <NumberField key={name} {...{ form, onChange, name }} label={LABELS[name]} />
  );
  const set = (change: Partial<EvolutionSettings>): void =>
    onChange({ ...form, evolution: { ...evolution, ...change } });
  const main = [...new Set([...first, 'maxCostUsd'] as const)];
  return (
    <>
      <ModelLine
        role="main"
        label="Reflection model"
        job="Reads the mistakes and rewrites the prompt."
        name={connection?.model}
      />
      <ModelLine
        role="task"
        label="Task model"
        job="Runs each prompt on the rows."
        name={taskConnection?.model ?? (lacking === 'task' ? undefined : 'The same')}
      />
      <div className="fields">{main.map(field)}</div>
      <details open={expanded}>
        <summary>More settings</summary>
        <div className="stack">
          <div className="fields">
            {MORE.filter((name) => !main.includes(name)).map(field)}
            {score && <TargetField {...{ form, onChange }} objective={score} />}
            <Select
              label="Parents"
              value={evolution.selector}
              options={{ pareto: 'Among the leaders', best: 'The best', 'epsilon-greedy': 'Mostly the best' }}
              onChange={(selector) => set({ selector })}
            />
            <Select
              label="Leaders, in"
              value={evolution.frontier}
              options={{ rows: 'Rows', objectives: 'Objectives', both: 'Both' }}
              onChange={(frontier) => set({ frontier })}
            />
          </div>
          <div className="stack tight">
            <Check
              label="Breed on before validating"
              checked={evolution.lookahead}
              onChange={(lookahead) => set({ lookahead })}
            />
            <Check
              label="Rewrite all components at once"
              checked={evolution.rewrite === 'all'}
              onChange={(all) => set({ rewrite: all ? 'all' : 'one' })}
            />
            <Check
              label="Keep the reflection prompts in the log"
              checked={evolution.keepPrompts}
              onChange={(keepPrompts) => set({ keepPrompts })}
            />
            <Check
              label="Pause when a row has an error"
              checked={form.stopOnFailure}
              onChange={(stopOnFailure) => onChange({ ...form, stopOnFailure })}
            />
          </div>
        </div>
      </details>
    </>
  );
}

function ModelLine({
  role,
  label,
  job,
  name,
}: {
  role: ModelRole;
  label: string;
  job: string;
  name: string | undefined;
}): ReactNode {
  return (
    <div className="field">
      <span className="label">{label}</span>
      <div className="row apart">
        <span className={name ? 'prose' : 'soft'}>{name ?? 'Not connected'}</span>
        <button
          type="button"
          className="link faint-link"
          aria-label={`Choose the ${label.toLowerCase()}`}
          onClick={() => editConnection(role)}
        >
          {name ? 'Change' : 'Connect'}
        </button>
      </div>
      <p className="faint">{job}</p>
    </div>
  );
}
