import { FlaskConical } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { missingVerdict, standingConfirmations } from '../../analysis/verdicts';
import { counted } from '../../base/wording';
import { validSeeds } from '../../run/noise/claim';
import {
  FEWEST_PAIRS,
  MOST_PAIRS,
  type Confirmation,
  type ConfirmationPlan,
} from '../../run/noise/confirmation';
import { isNoisy } from '../../run/noise/state';
import type { RunState } from '../../run/state/state';
import { heldBack } from '../../searches/pareto/noise/confirm';
import { headlineOf } from '../../searches/pareto/noise/wording';
import { CandidateLinks } from '../candidates/CandidateLinks';
import { Button } from '../controls/Button';
import { ShowMore } from '../controls/ShowMore';
import { useIsBinned } from '../runs/store';
import { Differences } from './Differences';
import './noise.css';
import { offerFor } from './offer';

/** What fresh measurements have shown. A noisy run has this card from the start, so that the page does not jump at its end. */
export function ConfirmationCard({ state }: { state: RunState }): ReactNode {
  const confirmations = standingConfirmations(state);
  if (confirmations.length === 0 && !isNoisy(state)) return null;
  const why = state.stop ? missingVerdict(state)?.why : undefined;
  return (
    <section className="card confirmations" aria-label="Verdict">
      {(confirmations.length === 0 || why) && <NoVerdict state={state} why={why} />}
      <ShowMore items={confirmations} first={2} label={(hidden) => counted(hidden, 'earlier verdict')}>
        {(one) => <Verdict key={`${one.candidate} ${one.comparedWith}`} state={state} confirmation={one} />}
      </ShowMore>
    </section>
  );
}

function Verdict({ state, confirmation }: { state: RunState; confirmation: Confirmation }): ReactNode {
  const { candidate, comparedWith, verdict, text, counts, confidence, moreMeasurements } = confirmation;
  const pairs = Math.min(MOST_PAIRS, Math.max(FEWEST_PAIRS, Math.ceil((moreMeasurements ?? 0) / 2)));
  return (
    <VerdictLine
      verdict={verdict}
      headline={headlineOf(state, confirmation)}
      text={text}
      action={
        <ConfirmButton
          state={state}
          asked={moreMeasurements === null ? null : { candidate, comparedWith, pairs }}
          label={`Make ${2 * pairs} more measurements`}
        />
      }
    >
      <p className="faint">
        Computed from {counted(counts.candidate + counts.comparedWith, 'fresh measurement')} of{' '}
        <CandidateLinks ids={[candidate, comparedWith]} /> with {Math.round(100 * confidence)}% confidence
      </p>
      <Differences differences={confirmation.objectives} objectives={state.problem.objectives} />
    </VerdictLine>
  );
}

function NoVerdict({ state, why }: { state: RunState; why: string | undefined }): ReactNode {
  const hasSeed = validSeeds(state).length > 0;
  return (
    <VerdictLine
      verdict="none"
      headline="No verdict yet"
      text={why ?? whatComesNext(state, hasSeed)}
      action={<ConfirmButton state={state} asked={hasSeed ? {} : null} label="Confirm now" />}
    >
      <p className="soft">
        A noisy result can look good by luck, so a gain counts only once fresh measurements have confirmed it.
      </p>
    </VerdictLine>
  );
}

interface LineProps {
  readonly verdict: Confirmation['verdict'] | 'none';
  readonly headline: string;
  readonly text: string;
  readonly action: ReactNode;
  /** The details, which are shown on a click. */
  readonly children: ReactNode;
}

function VerdictLine({ verdict, headline, text, action, children }: LineProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <div className="confirmation" data-verdict={verdict}>
      <div className="confirmation-text">
        <h2>{headline}</h2> <span className="soft">{text}</span>{' '}
        <button className="link faint-link" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {verdict === 'none' ? 'Why confirm?' : 'How it was computed'}
        </button>
      </div>
      {action}
      <div className="confirmation-details" hidden={!isOpen}>
        {children}
      </div>
    </div>
  );
}

function whatComesNext(state: RunState, hasSeed: boolean): string {
  if (state.confirming) return 'The verdict comes with the last of them.';
  if (heldBack(state) > 0) return 'The best candidate is compared with the seed when the search ends.';
  return hasSeed ? '' : 'To compare two candidates, select one and press “Confirm against…”.';
}

interface ButtonProps {
  readonly state: RunState;
  /** Null if there is nothing to offer. */
  readonly asked: Partial<ConfirmationPlan> | null;
  readonly label: string;
}

function ConfirmButton({ state, asked, label }: ButtonProps): ReactNode {
  const binned = useIsBinned(state.id);
  const offer = asked && state.stop && !state.confirming && !binned ? offerFor(state, asked) : null;
  return (
    <div className="row confirmation-action">
      {offer?.accept && (
        <>
          <Button variant="small" icon={FlaskConical} label={label} onClick={offer.accept} />
          <span className="faint">{offer.note}</span>
        </>
      )}
    </div>
  );
}
