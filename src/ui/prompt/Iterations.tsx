import { useState, type ReactNode } from 'react';
import { candidateById } from '../../run/state/candidates';
import type { RunState } from '../../run/state/state';
import { leadersChanged } from '../../searches/prompt/result';
import type { Plan } from '../../searches/prompt/state/records';
import { promptById, type Evolution, type Iteration } from '../../searches/prompt/state/state';
import { describeDecision, STANDINGS } from '../../searches/prompt/wording';
import { CandidateLinks } from '../candidates/CandidateLinks';
import { Reflections } from './candidate/Reflections';
import { RowLinks } from './rows/RowLinks';

export const KIND_LABELS: Readonly<Record<Plan['kind'], string>> = {
  seed: 'Seed',
  reflection: 'Reflection',
  merge: 'Merge',
  crossover: 'Crossover',
  edit: 'Your edit',
  import: 'Imported',
};

const SKIPS = { perfect: 'Skipped', failed: 'Failed', repeat: 'Nothing new' };
const PAGE = 100;

/** What each iteration tried and what came of it, rejected children too. */
export function Iterations({ state, evolution }: { state: RunState; evolution: Evolution }): ReactNode {
  const [count, setCount] = useState(PAGE);
  const { iterations } = evolution;
  return (
    <ul className="entries iterations figures">
      {iterations.slice(0, count).map((iteration) => (
        <Entry key={iteration.index} {...{ state, evolution, iteration }} />
      ))}
      {iterations.length > count && (
        <li>
          <button className="link" onClick={() => setCount(count + 4 * PAGE)}>
            Show later iterations ({iterations.length - count})
          </button>
        </li>
      )}
    </ul>
  );
}

function Entry({
  state,
  evolution,
  iteration,
}: {
  state: RunState;
  evolution: Evolution;
  iteration: Iteration;
}): ReactNode {
  const {
    index,
    kind,
    why,
    rows,
    parents,
    components,
    child,
    skip,
    validates,
    spent,
    spentBefore,
    finished,
  } = iteration;
  const standing = child === null ? null : promptById(evolution, child).standing;
  const candidate = candidateById(state, child ?? 0);
  const { joined, left } = leadersChanged(evolution, iteration);
  const trouble = skip?.reason === 'failed' || standing === 'refused';
  return (
    <li className="stack tight">
      <div className="row apart">
        <div className="row">
          <h2>
            {index}. {KIND_LABELS[kind]}
            {Object.keys(evolution.problem.components).length > 1 &&
              components.length > 0 &&
              ` on ${components.join(', ')}`}
          </h2>
          {child !== null && <CandidateLinks ids={[child]} />}
          <span className={`badge ${trouble ? 'warm' : standing === 'validated' ? 'accent' : ''}`}>
            {skip ? SKIPS[skip.reason] : standing ? STANDINGS[standing] : 'Begun'}
          </span>
        </div>
        {finished && (
          <span className="faint">
            {spent - spentBefore} metric calls, {spent} in all
          </span>
        )}
      </div>
      <p className="faint">
        {why}{' '}
        {rows.length > 0 && (
          <>
            Rows <RowLinks rows={rows} candidates={[...(child === null ? [] : [child]), ...parents]} />
          </>
        )}
      </p>
      <p className="insight-body">
        {skip?.message}
        {candidate?.status === 'failed' && `Refused: ${candidate.failure.message}. `}
        {child !== null && describeDecision(evolution, child)}
        {validates !== null &&
          validates !== child &&
          ` Candidate ${validates}, which had waited, went to validation.`}
      </p>
      {finished && joined.length + left.length > 0 && (
        <p className="faint">
          {joined.length > 0 && (
            <>
              Joined the leaders <CandidateLinks ids={joined} />{' '}
            </>
          )}
          {left.length > 0 && (
            <>
              Left them <CandidateLinks ids={left} />
            </>
          )}
        </p>
      )}
      {skip && <Reflections state={state} iteration={iteration} />}
    </li>
  );
}
