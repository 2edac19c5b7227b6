import { FlaskConical } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { bestIn } from '../../analysis/best';
import { isValid, type ValidCandidate } from '../../run/candidate';
import { validSeeds } from '../../run/noise/claim';
import type { RunState } from '../../run/state/state';
import { USUAL_PAIRS } from '../../searches/pareto/noise/confirm';
import { Button } from '../controls/Button';
import { Field, Select } from '../controls/Field';
import { Modal } from '../controls/Modal';
import { Notice } from '../controls/Notice';
import { formatNumber } from '../controls/format';
import { offerFor } from './offer';

interface Props {
  readonly state: RunState;
  readonly candidate: ValidCandidate;
  readonly onClose: () => void;
}

/** Asks what to compare a candidate with, and on how many fresh measurements. */
export function ConfirmDialog({ state, candidate, onClose }: Props): ReactNode {
  const others = rivalsOf(state, candidate);
  const [other, setOther] = useState(String(others[0]?.id ?? ''));
  const [pairs, setPairs] = useState(String(state.settings.confirmationPairs || USUAL_PAIRS));
  const { note, accept } =
    others.length === 0
      ? { note: 'No other candidate has a valid result yet.', accept: null }
      : offerFor(state, { candidate: candidate.id, comparedWith: Number(other), pairs: Number(pairs) });
  return (
    <Modal
      title={`Confirm candidate ${candidate.id}`}
      description="The two are measured afresh and in turn, and the verdict rests on those measurements alone."
      onClose={onClose}
    >
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          if (!accept) return;
          accept();
          onClose();
        }}
      >
        <Select
          label="Against"
          value={other}
          options={Object.fromEntries(others.map((one) => [one.id, labelOf(state, one)]))}
          onChange={setOther}
        />
        <Field
          label="Pairs of measurements"
          inputMode="numeric"
          hint="Four times as many show a difference of half the size."
          value={pairs}
          onChange={setPairs}
        />
        {!accept && <Notice warm>{note}</Notice>}
        <div className="row">
          <Button variant="primary" icon={FlaskConical} label="Confirm" disabled={!accept} />
          {accept && <span className="faint">{note}</span>}
        </div>
      </form>
    </Modal>
  );
}

/** The candidates that are measured apart from this one. The first is the likeliest choice: a seed, or else the best. */
function rivalsOf(state: RunState, { id, sameAs }: ValidCandidate): ValidCandidate[] {
  const all = [validSeeds(state), bestIn(state) ?? [], state.front, state.candidates.filter(isValid)].flat();
  return [...new Set(all)].filter((other) => (other.sameAs ?? other.id) !== (sameAs ?? id));
}

function labelOf(state: RunState, { id, author, objectives }: ValidCandidate): string {
  const values = Object.entries(objectives).map(([name, value]) => `${name} ${formatNumber(value)}`);
  const isOnFront = state.front.some((member) => member.id === id);
  return `Candidate ${id}${author === 'seed' ? ' (seed)' : isOnFront ? ' (front)' : ''}: ${values.join(', ')}`;
}
