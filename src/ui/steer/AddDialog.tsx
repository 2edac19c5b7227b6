import { useState, type ReactNode } from 'react';
import { mapValues } from '../../base/json';
import { changedFiles, SEED_CODE } from '../../formats/code/changes';
import { hasCode } from '../../problem/code/files';
import { configKey } from '../../problem/code/keys';
import { normaliseConfig } from '../../problem/config';
import type { Config } from '../../problem/schema';
import type { Candidate } from '../../run/candidate';
import type { StopReason } from '../../run/limits/stop';
import type { RunState } from '../../run/state/state';
import { guidanceOf } from '../../searches/pareto/state/state';
import { objectionToSteering } from '../../searches/run';
import { Form } from '../controls/Form';
import { Modal } from '../controls/Modal';
import { Notice } from '../controls/Notice';
import { VALUES } from '../drafts/schemas';
import { useDraft } from '../drafts/use-draft';
import { useView } from '../run/view';
import { resumeRun, steerRun } from '../session/commands';
import { ConfigFields, configTyped } from '../try/ConfigFields';

interface Props {
  readonly state: RunState;
  /** The candidate that is tweaked. */
  readonly parent?: Candidate;
  readonly onClose: () => void;
}

/** A run that stopped for one of these reasons can be resumed just to measure the added candidate. */
const RESUMABLE_STOPS: readonly StopReason[] = ['budget', 'generations', 'exhausted', 'target', 'reply'];

/** Lets the user add a config, which is measured before any more are proposed. */
export function AddDialog({ state, parent, onClose }: Props): ReactNode {
  const { id, problem, stop, settings, reservedEvaluations } = state;
  const guidance = guidanceOf(state);
  const [changes, setChanges, discardUsed] = useDraft(id, `add.${parent?.id ?? 'new'}`, VALUES);
  const typed: Config = { ...parent?.config, ...changes };
  // The parent's files of code may be large, so the draft holds only what differs.
  const setTyped = (next: Config): void =>
    setChanges(mapValues(next, (value, name) => (value === parent?.config[name] ? undefined : value)));
  const [error, setError] = useState<string | null>(null);
  const atOnce = stop !== null && RESUMABLE_STOPS.includes(stop.reason);
  const needed = reservedEvaluations + (guidance.added.length + 1) * (problem.evaluator.repeats ?? 1);
  const lacking = Math.max(0, needed - (settings.budget ?? Infinity));
  const add = async (): Promise<void> => {
    const steering = { type: 'add', config: configTyped(problem, typed), parent: parent?.id } as const;
    const objection = objectionToSteering(state, steering);
    setError(objection);
    if (objection) return;
    onClose();
    useView.setState({
      expected: configKey(problem.parameters, normaliseConfig(problem.parameters, steering.config)),
    });
    const taken = steerRun(id, steering);
    if (atOnce) resumeRun(id, lacking > 0 ? { budget: needed } : {});
    if (await taken) discardUsed();
  };
  return (
    <Modal
      wide
      holdsWork={changedFiles(problem.parameters, parent?.config ?? SEED_CODE, typed).length > 0}
      title={
        parent
          ? `${hasCode(problem.parameters) ? 'Edit' : 'Tweak'} candidate ${parent.id}`
          : 'Add a candidate'
      }
      description="It is checked like any other, and measured before more are proposed. Until then you can withdraw it."
      onDiscard={changes && (() => setChanges(undefined))}
      onClose={onClose}
    >
      <Form className="stack" onSubmit={() => void add()}>
        <ConfigFields problem={problem} typed={typed} onChange={setTyped} />
        {error && <Notice warm>{error}</Notice>}
        <div className="row">
          <button className="button primary">{atOnce ? 'Measure it' : 'Add it'}</button>
          <span className="faint">
            {atOnce
              ? lacking > 0 && `Raises the budget by ${lacking}`
              : stop && 'It is measured when the run goes on'}
          </span>
        </div>
      </Form>
    </Modal>
  );
}
