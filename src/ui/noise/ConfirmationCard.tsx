import { FlaskConical } from 'lucide-react';
import type { ReactNode } from 'react';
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
    <div className="confirmation" data-verdict={verdict}>
      <div className="stack tight">
        <h2>{headlineOf(state, confirmation)}</h2>
        <p>{text}</p>
        <p className="faint">
          Computed from {counted(counts.candidate + counts.comparedWith, 'fresh measurement')} of{' '}
          <CandidateLinks ids={[candidate, comparedWith]} /> with {Math.round(100 * confidence)}% confidence
        </p>
      </div>
      <Differences differences={confirmation.objectives} objectives={state.problem.objectives} />
      <ConfirmButton
        state={state}
        asked={moreMeasurements === null ? null : { candidate, comparedWith, pairs }}
        label={`Make ${2 * pairs} more measurements`}
      />
    </div>
  );
}

function NoVerdict({ state, why }: { state: RunState; why: string | undefined }): ReactNode {
  const hasSeed = validSeeds(state).length > 0;
  return (
    <div className="confirmation pending">
      <div className="stack tight">
        <h2>No verdict yet</h2>
        <p className="soft">
          A noisy result can look good by luck, so a gain counts only once fresh measurements have confirmed
          it. {why ?? whatComesNext(state, hasSeed)}
        </p>
      </div>
      <ConfirmButton state={state} asked={hasSeed ? {} : null} label="Confirm now" />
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
    <div className="confirmation-action">
      {offer?.accept && (
        <>
          <Button variant="small" icon={FlaskConical} label={label} onClick={offer.accept} />
          <span className="faint">{offer.note}</span>
        </>
      )}
    </div>
  );
}
