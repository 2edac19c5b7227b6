import type { ReactNode } from 'react';
import { useModels } from '../../connection/models';
import { editConnection, type ModelRole } from '../../connection/store';
import type { SettingsView } from '../../settings/SettingsFields';

export const PROMPT_SETTINGS_VIEW: SettingsView = {
  Proposer: ModelFields,
  labels: {
    budget: 'Budget (metric calls)',
    generations: 'Iterations',
    concurrency: 'Rows at once',
    patience: 'Patience (iterations)',
    stopOnFailure: 'Pause when a row has an error',
  },
  whyModel:
    'This needs a model, to run the prompt and to rewrite it. A hosted one with your key will do, or one on your machine.',
  whyNotReady: 'To start, it needs its data and no errors.',
};

function ModelFields(): ReactNode {
  const { connection, taskConnection, lacking } = useModels();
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
    </>
  );
}

interface ModelLineProps {
  readonly role: ModelRole;
  readonly label: string;
  readonly job: string;
  readonly name: string | undefined;
}

function ModelLine({ role, label, job, name }: ModelLineProps): ReactNode {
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
