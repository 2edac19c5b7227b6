import { Check, CircleDashed, Plus, X, type LucideIcon } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { capitalised } from '../../base/wording';
import { describeBelief, type Belief } from '../../problem/beliefs';
import type { RunState } from '../../run/state/state';
import { checkedBeliefs, type CheckedBelief } from '../../searches/pareto/beliefs/check';
import type { BeliefStatus } from '../../searches/pareto/beliefs/finding';
import { userBeliefs } from '../../searches/pareto/beliefs/stated';
import { Button } from '../controls/Button';
import { ShowMore } from '../controls/ShowMore';
import { steerRun } from '../session/commands';
import { BeliefDialog } from './BeliefDialog';
import './beliefs.css';

const BADGES: Readonly<Record<BeliefStatus, { Icon: LucideIcon; tone: string }>> = {
  held: { Icon: Check, tone: 'accent' },
  refuted: { Icon: X, tone: 'warm' },
  untested: { Icon: CircleDashed, tone: '' },
};

/** What the user and the model expect, and what all the results so far say about it. */
export function Beliefs({ state }: { state: RunState }): ReactNode {
  const [stating, setStating] = useState(false);
  // A change replaces the whole list, so a second one must wait until the first is in the state.
  const [sending, setSending] = useState(false);
  const checked = checkedBeliefs(state);
  const change = (beliefs: readonly Belief[]): Promise<boolean> => {
    setSending(true);
    return steerRun(state.id, { type: 'beliefs', beliefs }).finally(() => setSending(false));
  };
  const withdraw = (belief: Belief): void =>
    void change(userBeliefs(state).filter((other) => other !== belief));
  return (
    <section className="beliefs stack" aria-label="Beliefs">
      <div className="row apart">
        <div className="panel-title">
          <h2>Beliefs</h2>
          <p className="faint">
            {checked.length > 0
              ? 'The status and the evidence are computed from the results. A refuted belief has no say in the search.'
              : 'Say what you expect, and the results will bear it out or refute it.'}
          </p>
        </div>
        <Button
          variant="small"
          icon={Plus}
          label="State a belief"
          disabled={sending}
          onClick={() => setStating(true)}
        />
      </div>
      {checked.length > 0 && (
        <ul>
          <ShowMore inList items={checked} first={6} label={() => 'Show more beliefs'}>
            {(one) => (
              <Entry
                key={one.by + describeBelief(one.belief)}
                checked={one}
                busy={sending}
                onWithdraw={withdraw}
              />
            )}
          </ShowMore>
        </ul>
      )}
      {stating && (
        <BeliefDialog
          state={state}
          onState={(belief) => change([...userBeliefs(state), belief])}
          onClose={() => setStating(false)}
        />
      )}
    </section>
  );
}

interface EntryProps {
  readonly checked: CheckedBelief;
  readonly busy: boolean;
  readonly onWithdraw: (belief: Belief) => void;
}

function Entry({
  checked: { belief, by, givenUp, status, evidence },
  busy,
  onWithdraw,
}: EntryProps): ReactNode {
  const { Icon, tone } = BADGES[status];
  const claim = describeBelief(belief);
  const author =
    by === 'user' ? 'Stated by you' : `Stated by the model${givenUp ? ', and since given up' : ''}`;
  return (
    <li className="belief">
      <span className={`badge ${tone}`}>
        <Icon />
        {capitalised(status)}
      </span>
      <div>
        <h3>{claim}</h3>
        <p className="soft figures">{evidence}</p>
        <p className="faint">{belief.reason ? `${author}: “${belief.reason}”` : author}</p>
      </div>
      {by === 'user' && (
        <Button
          variant="quiet small"
          label="Withdraw"
          aria-label={`Withdraw: ${claim}`}
          disabled={busy}
          onClick={() => onWithdraw(belief)}
        />
      )}
    </li>
  );
}
