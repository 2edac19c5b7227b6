import { FlaskConical } from 'lucide-react';
import { type ReactNode } from 'react';
import { bestIn } from '../../analysis/best';
import { isValid, type ValidCandidate } from '../../run/candidate';
import { validSeeds } from '../../run/noise/claim';
import type { RunState } from '../../run/state/state';
import { USUAL_PAIRS } from '../../searches/pareto/noise/confirm';
import { Button } from '../controls/Button';
import { Field, Select } from '../controls/Field';
import { Modal } from '../controls/Modal';
import { doubtAbout, typedNumber } from '../controls/text/typed-number';
import { Notice } from '../controls/Notice';
import './noise.css';
import { TEXTS } from '../drafts/schemas';
import { useDraft } from '../drafts/use-draft';
import { offerFor } from './offer';
import { describeRival } from './rival';

interface Props {
  readonly state: RunState;
  readonly candidate: ValidCandidate;
  readonly onClose: () => void;
}

/** Asks what to compare a candidate with, and on how many fresh measurements. */
export function ConfirmDialog({ state, candidate, onClose }: Props): ReactNode {
  const others = rivalsOf(state, candidate);
  const [typed, setTyped] = useDraft(state.id, `confirm.${candidate.id}`, TEXTS);
  const other = typed?.other ?? String(others[0]?.id ?? '');
  const pairs = typed?.pairs ?? String(state.settings.confirmationPairs || USUAL_PAIRS);
  const chosen = others.find(({ id }) => String(id) === other);
  const { note, accept } =
    others.length === 0
      ? { note: 'No other candidate has a valid result yet.', accept: null }
      : offerFor(state, {
          candidate: candidate.id,
          comparedWith: Number(other),
          pairs: typedNumber(pairs) ?? NaN,
        });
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
          setTyped(undefined);
          onClose();
        }}
      >
        <Select
          label="Against"
          value={other}
          options={Object.fromEntries(others.map((one) => [one.id, describeRival(state, one, 80)]))}
          onChange={(next) => setTyped({ ...typed, other: next })}
        />
        {chosen && <p className="faint rival">{describeRival(state, chosen, 400)}</p>}
        <Field
          label="Pairs of measurements"
          inputMode="numeric"
          hint="Four times as many show a difference of half the size."
          value={pairs}
          error={doubtAbout(pairs)}
          onChange={(next) => setTyped({ ...typed, pairs: next })}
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
