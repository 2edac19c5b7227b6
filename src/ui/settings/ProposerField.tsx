import type { ReactNode } from 'react';
import type { ProposerName } from '../../run/settings/proposers';
import { editConnection, isUsable, useConnection } from '../connection/store';
import { Segmented } from '../controls/Segmented';
import type { SettingsView } from './SettingsFields';
import type { FormProps } from './form';

export const PROPOSER_LABELS: Readonly<Record<ProposerName, string>> = {
  builtin: 'Built-in',
  hybrid: 'Hybrid',
  model: 'Model',
  random: 'Random',
};

export const PARETO_SETTINGS_VIEW: SettingsView = {
  Proposer: ProposerField,
  whyModel: 'This problem needs a model, because its candidates are text, code or structure.',
  whyNotReady: 'Mend the errors to start.',
};

function ProposerField({ settings: { proposer, chat }, onEdit }: FormProps): ReactNode {
  return (
    <div className="field">
      <span className="label">Proposer</span>
      <Segmented
        label="Proposer"
        value={proposer}
        options={PROPOSER_LABELS}
        onChange={(name) => onEdit('proposer', name)}
      />
      <p className="faint">
        <ProposerNote proposer={proposer} chat={chat} />
      </p>
    </div>
  );
}

function ProposerNote({ proposer, chat }: { proposer: ProposerName; chat: boolean }): ReactNode {
  const connection = useConnection((store) => store.connection);
  if (proposer === 'builtin')
    return 'Learns from each result which config to try next. It needs no key and no network.';
  if (proposer === 'random') return 'Tries configs at random. It is the baseline that the others must beat.';
  const usable = isUsable(connection);
  return (
    <>
      {chat ? 'Your chat' : usable ? connection.model : 'A language model'} reads every result, explains what
      failed and proposes, all in one {chat ? 'reply, which you paste here' : 'call'}.{' '}
      {proposer === 'hybrid' && `The built-in proposer fills in between ${chat ? 'replies' : 'calls'}. `}
      <button type="button" className="link" onClick={() => editConnection()}>
        {usable || chat ? 'Change' : 'Connect one'}
      </button>
    </>
  );
}
