import { FlaskConical, GitCompareArrows, Pencil, Star, Undo2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { hasCode } from '../../problem/code/files';
import type { Candidate } from '../../run/candidate';
import { withdrawable } from '../../searches/pareto/state/guidance';
import { Button } from '../controls/Button';
import { Modal } from '../controls/Modal';
import { ConfirmDialog } from '../noise/ConfirmDialog';
import type { Moment } from '../run/moment';
import { select } from '../run/view';
import { steerRun } from '../session/commands';
import { useSent } from '../session/use-sent';
import { AddDialog } from '../steer/AddDialog';
import { Diff } from './Diff';

/** What the person can do with a candidate besides reading it. */
export function CandidateActions({ candidate, moment }: { candidate: Candidate; moment: Moment }): ReactNode {
  const { state } = moment;
  const [dialog, setDialog] = useState<'tweak' | 'diff' | 'confirm' | null>(null);
  const [listed, setListed] = useSent(
    state.shortlist.some(({ id }) => id === candidate.id),
    (on) => steerRun(state.id, { type: 'shortlist', candidate: candidate.id, note: on ? '' : null }),
  );
  const close = (): void => setDialog(null);
  const open = (name: typeof dialog): void => {
    select(candidate.id);
    setDialog(name);
  };
  return (
    <div className="row candidate-actions">
      <Button
        variant="quiet small"
        icon={Star}
        label="Shortlist"
        aria-pressed={listed}
        onClick={() => setListed(!listed)}
      />
      <Button
        variant="quiet small"
        icon={Pencil}
        label={hasCode(state.problem.parameters) ? 'Edit' : 'Tweak'}
        onClick={() => open('tweak')}
      />
      <Button variant="quiet small" icon={GitCompareArrows} label="Diff" onClick={() => open('diff')} />
      {candidate.status === 'valid' && (
        <Button
          variant="quiet small"
          icon={FlaskConical}
          label="Confirm against…"
          onClick={() => open('confirm')}
        />
      )}
      {withdrawable(state).includes(candidate) && (
        <Button
          variant="quiet small"
          icon={Undo2}
          label="Withdraw"
          onClick={() => void steerRun(state.id, { type: 'withdraw', config: candidate.config })}
        />
      )}
      {dialog === 'confirm' && candidate.status === 'valid' && (
        <ConfirmDialog state={state} candidate={candidate} onClose={close} />
      )}
      {dialog === 'tweak' && <AddDialog state={state} parent={candidate} onClose={close} />}
      {dialog === 'diff' && (
        <Modal
          wide
          title="Two candidates"
          description="What differs between them, and what that is worth."
          onClose={close}
        >
          <Diff moment={moment} />
        </Modal>
      )}
    </div>
  );
}
