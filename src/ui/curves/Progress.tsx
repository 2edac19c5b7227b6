import type { ReactNode } from 'react';
import { own } from '../../base/json';
import { isStopped, type Candidate } from '../../run/candidate';
import type { RunState } from '../../run/state/state';
import { isStoppable, reportsOf } from '../../run/steps/state';
import { Measures } from '../candidates/parts';
import { AgainButton } from '../failures/AgainButton';
import { InsightText } from '../insights/InsightText';
import { StopButton } from './StopButton';

/** How far a candidate has come that is running or was stopped, and what a person can do about that. */
export function Progress({ candidate, state }: { candidate: Candidate; state: RunState }): ReactNode {
  const { steps, objectives } = state.problem;
  const stop = isStopped(candidate) ? candidate.stop : null;
  const running = candidate.status === 'running' && isStoppable(candidate);
  if (!stop && !(steps && running)) return null;
  const { step = 0, values = {} } = reportsOf(state, candidate.sameAs ?? candidate.id).at(-1) ?? {};
  const measures = objectives.flatMap(({ name, unit }) => {
    const value = own(values, name);
    return value === undefined ? [] : { name, unit, value };
  });
  // An imported trial has no reports, and its source may not say how far it came.
  const isImported = candidate.author === 'import' && stop !== null && step === 0;
  const note = isImported
    ? 'It was stopped early, so it has no result.'
    : `As of step ${step}${steps ? ` of ${steps}` : ''}.${stop?.reason === null ? ' You stopped it.' : ''}`;
  return (
    <>
      <Measures measures={measures} metrics={{}} note={note} />
      {stop?.reason && (
        <InsightText title="Why it was stopped" insight={{ text: stop.reason, source: 'computed' }} />
      )}
      {stop && candidate.outside === undefined && (
        <AgainButton state={state} type="measureAgain" ids={[candidate.id]} label="Measure in full" />
      )}
      {running && (
        <div className="row">
          <StopButton state={state} id={candidate.id} />
        </div>
      )}
    </>
  );
}
