import { Play } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { counted } from '../../base/wording';
import { usesModel } from '../../run/settings/proposers';
import type { Settings } from '../../run/settings/settings';
import type { RunState } from '../../run/state/state';
import { evolutionSettingsOf } from '../../searches/prompt/settings';
import { evolutionIn } from '../../searches/prompt/state/state';
import { objectionTo } from '../../searches/run';
import { useModels } from '../connection/models';
import { Modal } from '../controls/Modal';
import { Notice } from '../controls/Notice';
import { resumeRun } from '../session/commands';
import { Estimate } from './Estimate';
import { SettingsFields } from './SettingsFields';
import { formOf, settingsOf, type NumberName } from './form';

/** Half as much again of whatever ran out, as a first suggestion. */
function raised({ settings, stop, reservedEvaluations }: RunState): Partial<Settings> {
  const more = (ceiling: number | null): number | null => ceiling && Math.ceil(ceiling * 1.5);
  const { budget, generations, maxTokens, maxCostUsd, maxSeconds } = settings;
  const spent = stop?.reason === 'budget' || (budget !== null && reservedEvaluations >= budget);
  return {
    ...(spent && { budget: more(budget) }),
    ...(stop?.reason === 'generations' && { generations: more(Math.max(1, generations ?? 0)) }),
    ...(stop?.reason === 'tokens' && { maxTokens: more(maxTokens) }),
    ...(stop?.reason === 'cost' && { maxCostUsd: maxCostUsd && Number((maxCostUsd * 1.5).toPrecision(3)) }),
    ...(stop?.reason === 'patience' && { patience: more(settings.patience) }),
    ...(stop?.reason === 'target' && { targets: null }),
    ...(stop?.reason === 'time' && { maxSeconds: more(maxSeconds) }),
  };
}

const CEILING_FIELDS: Readonly<Record<string, NumberName>> = {
  tokens: 'maxTokens',
  cost: 'maxCostUsd',
  time: 'maxSeconds',
  patience: 'patience',
};

export function ContinueDialog({ state, onClose }: { state: RunState; onClose: () => void }): ReactNode {
  const { connection, prices, lacking } = useModels();
  const evolution = evolutionIn(state) ? evolutionSettingsOf(state.settings) : undefined;
  const [form, setForm] = useState(() => formOf({ ...state.settings, evolution, ...raised(state) }));
  const settings = settingsOf(form, { ...state.settings, ...(evolution ? prices : { price: prices.price }) });
  const spent = state.reservedEvaluations;
  const tooLow =
    (settings?.budget ?? Infinity) < spent && `The budget must be at least the ${spent} that are spent.`;
  const objection = tooLow || (settings && objectionTo(settings, state.problem));
  const more = settings?.budget && settings.generations === null ? settings.budget - spent : 0;
  const ready = settings && !objection && (evolution ? !lacking : !usesModel(form.proposer) || connection);
  return (
    <Modal
      title="Continue the run"
      description={`It has spent ${counted(state.evaluations, evolution ? 'metric call' : 'evaluation')}, and goes on from where it is. Limits count for the whole run.`}
      onClose={onClose}
    >
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          if (!ready) return;
          resumeRun(state.id, settings);
          onClose();
        }}
      >
        <SettingsFields
          form={form}
          onChange={setForm}
          objectives={state.problem.objectives}
          expanded={state.stop?.reason === 'target'}
          first={['budget', CEILING_FIELDS[state.stop?.reason ?? ''] ?? 'generations']}
        />
        {objection && <Notice warm>{objection}</Notice>}
        {ready && more > 0 && usesModel(form.proposer) && (
          <Estimate problem={{ ...state.problem, seeds: [] }} settings={{ ...settings, budget: more }} />
        )}
        <button className="button primary large" disabled={!ready}>
          <Play />
          Continue
        </button>
      </form>
    </Modal>
  );
}
