import { Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { shorten } from '../../base/wording';
import { enteredMeasurements } from '../../engine/manual';
import { numbersOf, type Candidate, type Measurement } from '../../run/candidate';
import type { RunState } from '../../run/state/state';
import { Button } from '../controls/Button';
import { useIsBinned } from '../runs/store';
import { takeBackResult } from '../session/commands';
import './manual.css';

/** The results that a person entered for a candidate, each with a button that takes it back. */
export function EnteredResults({ candidate, state }: { candidate: Candidate; state: RunState }): ReactNode {
  const entered = enteredMeasurements(state, candidate.id);
  const binned = useIsBinned(state.id);
  const takeBack = (measurement: number) => (): void =>
    takeBackResult(state.id, { candidate: candidate.id, measurement });
  if (entered.length === 0 || binned) return null;
  if (candidate.measurements.length === 1) {
    return (
      <div className="row">
        <Button variant="small" icon={Undo2} label="Take the result back" onClick={takeBack(0)} />
        <span className="faint">If it was entered wrongly</span>
      </div>
    );
  }
  return (
    <div>
      <h3>Results that you entered</h3>
      <ul className="entered figures">
        {entered.map((index) => (
          <li key={index}>
            <span className="faint">{index + 1}</span>
            <span>{describe(candidate.measurements[index])}</span>
            <Button
              variant="quiet small"
              icon={Undo2}
              label="Take back"
              aria-label={`Take back measurement ${index + 1}`}
              onClick={takeBack(index)}
            />
          </li>
        ))}
      </ul>
    </div>
  );
}

/** The numbers are shown in full, so that a typing mistake can be seen. */
function describe(outcome: Measurement | null | undefined): string {
  if (outcome?.status === 'failed') return `Failed: ${shorten(outcome.failure.message, 80)}`;
  if (outcome?.status !== 'valid') return 'Stopped';
  return Object.entries({ ...outcome.objectives, ...numbersOf(outcome) })
    .map(([name, value]) => `${name} ${value}`)
    .join(', ');
}
