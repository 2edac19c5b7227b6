import { Play } from 'lucide-react';
import { type ReactNode } from 'react';
import { counted } from '../../base/wording';
import { usesModel } from '../../run/settings/proposers';
import { limitBehind, withChanges, type Settings } from '../../run/settings/settings';
import type { RunState } from '../../run/state/state';
import { objectionTo } from '../../searches/run';
import { searchFor } from '../../searches/table';
import { goesOnByChat, useModels } from '../connection/models';
import { Button } from '../controls/Button';
import { Form } from '../controls/Form';
import { Modal } from '../controls/Modal';
import { Notice } from '../controls/Notice';
import { SETTING_EDITS } from '../drafts/schemas';
import { useDraft } from '../drafts/use-draft';
import { resumeRun } from '../session/commands';
import { useSession } from '../session/store';
import { Estimate } from './Estimate';
import { SettingsFields, type SettingsView } from './SettingsFields';
import { errorIn, inputsFor, settingsIn } from './form';

/**
 * The first suggestion: each limit that was reached grows by half, or to what the search needs if it can tell.
 * Targets that were reached are dropped.
 */
function raisedLimits(state: RunState): Partial<Settings> {
  const { settings, stop, reservedEvaluations } = state;
  const raised = (name: keyof Settings): Partial<Settings> => {
    const limit = settings[name];
    if (typeof limit !== 'number') return { [name]: null };
    if (name === 'maxCostUsd') return { [name]: Number((limit * 1.5).toPrecision(3)) };
    return { [name]: Math.ceil(Math.max(1, limit) * 1.5) };
  };
  const reached = limitBehind(stop?.reason);
  const needed = reached && searchFor(state.problem).ceilingsNeeded?.(state);
  const isSpent = reservedEvaluations >= (settings.budget ?? Infinity);
  return { ...(isSpent && raised('budget')), ...(reached && raised(reached)), ...needed };
}

interface Props {
  readonly state: RunState;
  readonly view: SettingsView;
  readonly onClose: () => void;
}

export function ContinueDialog({ state, view, onClose }: Props): ReactNode {
  const { problem, stop, reservedEvaluations: spent } = state;
  const search = searchFor(problem);
  const models = useModels();
  const { connection, taskConnection, prices, lacking } = models;
  const inProgram = useSession(state.id, (session) => session.inProgram);
  const [edits = {}, setEdits] = useDraft(state.id, 'continue', SETTING_EDITS);
  const inputs = inputsFor(search, problem).filter(({ fixed }) => !fixed);
  const suggested = {
    ...state.settings,
    ...raisedLimits(state),
    chat: goesOnByChat(models, state),
    ...(search.usesTaskModel ? prices : { price: prices.price }),
  };
  const settings = withChanges(suggested, settingsIn(edits, inputs, suggested));
  const isValid = !inputs.some((input) => errorIn(edits, input));
  const tooLow =
    (settings.budget ?? Infinity) < spent && `The budget must be at least the ${spent} that are spent.`;
  const names = { model: connection?.model, taskModel: (taskConnection ?? connection)?.model };
  const objection =
    isValid &&
    (tooLow ||
      (objectionTo(settings, problem) ?? search.objectionToScoring?.(state, { settings, ...names })));
  const more = settings.budget && settings.generations === null ? settings.budget - spent : 0;
  const ready =
    isValid &&
    !objection &&
    (inProgram ||
      (search.usesTaskModel ? !lacking : !usesModel(settings.proposer) || settings.chat || connection));
  const reached = limitBehind(stop?.reason) ?? 'budget';
  const submit = (): void => {
    if (!ready) return;
    resumeRun(state.id, settings);
    setEdits(undefined);
    onClose();
  };
  return (
    <Modal
      title="Continue the run"
      description={`It has spent ${counted(state.evaluations, search.words.evaluation)}, and goes on from where it is. Limits count for the whole run.`}
      onDiscard={Object.keys(edits).length > 0 && (() => setEdits(undefined))}
      onClose={onClose}
    >
      <Form className="stack" onSubmit={submit}>
        <SettingsFields
          form={{ inputs, edits, settings, onEdit: (id, value) => setEdits({ ...edits, [id]: value }) }}
          search={search}
          view={view}
          expanded={reached === 'targets'}
          first={['budget', reached === 'budget' || reached === 'targets' ? 'generations' : reached]}
        />
        {objection && <Notice warm>{objection}</Notice>}
        {ready && more > 0 && usesModel(settings.proposer) && (
          <Estimate problem={{ ...problem, seeds: [] }} settings={{ ...settings, budget: more }} />
        )}
        <Button variant="primary large" icon={Play} label="Continue" disabled={!ready} />
      </Form>
    </Modal>
  );
}
