import { type ReactNode } from 'react';
import { z } from 'zod';
import { counted, shorten } from '../../base/wording';
import { hasCode, withoutCode } from '../../problem/code/files';
import { showValue } from '../../problem/config';
import { candidateById } from '../../run/state/candidates';
import type { RunState } from '../../run/state/state';
import { awaitingApproval } from '../../searches/pareto/state/guidance';
import { CodeDiff } from '../code/CodeDiff';
import { Check } from '../controls/Field';
import { Panel } from '../controls/Panel';
import { useDraft } from '../drafts/use-draft';
import { resumeRun, steerRun } from '../session/commands';

const IDS = z.array(z.int());

/** Lists the candidates that wait for the user's approval. A declined candidate costs nothing. */
export function ApprovalCard({ state }: { state: RunState }): ReactNode {
  const { parameters } = state.problem;
  const waiting = awaitingApproval(state);
  const [unticked = [], setDeclined, discardUsed] = useDraft(state.id, 'declined', IDS);
  const declined = unticked.filter((one) => waiting.some(({ id }) => id === one));
  const kept = waiting.filter(({ id }) => !declined.includes(id)).length;
  const review = async (): Promise<void> => {
    const taken = steerRun(state.id, { type: 'review', declined, shown: waiting.map(({ id }) => id) });
    // A run that only waits for the review goes on by itself.
    if (state.stop?.reason !== 'approval') resumeRun(state.id);
    if (await taken) discardUsed();
  };
  return (
    <Panel
      title="Approve these candidates"
      hint="Untick any that is not worth measuring. The proposer then looks elsewhere."
    >
      <ul className="approvals">
        {waiting.map(({ id, config, reason, author, parents: [parent = 0] }) => (
          <li key={id}>
            <Check
              label={`#${id}`}
              checked={!declined.includes(id)}
              onChange={(on) =>
                setDeclined(on ? declined.filter((other) => other !== id) : [...declined, id])
              }
            />
            <div className="prose">
              <p className="figures">
                {Object.entries(withoutCode(parameters, config)).map(([name, value]) => (
                  <span key={name} className="setting">
                    <span className="soft">{name}</span> {shorten(showValue(parameters, name, value), 200)}
                  </span>
                ))}
              </p>
              {reason && (
                <p className="faint">
                  {author.startsWith('model') ? 'By the model' : 'Computed'}: {reason}
                </p>
              )}
              {hasCode(parameters) && (
                <CodeDiff parameters={parameters} from={candidateById(state, parent)?.config} to={config} />
              )}
            </div>
          </li>
        ))}
      </ul>
      <div className="row">
        <button
          className="button primary"
          data-focus-returns=".approvals input"
          onClick={() => void review()}
        >
          {kept > 0 ? `Measure ${counted(kept, 'candidate')}` : 'Decline all, and propose others'}
        </button>
      </div>
    </Panel>
  );
}
