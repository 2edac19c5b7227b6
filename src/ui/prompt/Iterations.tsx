import type { ReactNode } from 'react';
import { candidateById } from '../../run/state/candidates';
import type { RunState } from '../../run/state/state';
import type { PromptProblem } from '../../searches/prompt/problem/schema';
import { leadersChanged } from '../../searches/prompt/result';
import type { Plan } from '../../searches/prompt/state/records';
import {
  evolutionOf,
  onlyPicksExamples,
  promptById,
  type Iteration,
} from '../../searches/prompt/state/state';
import { describeDecision, STANDINGS } from '../../searches/prompt/wording';
import { CandidateLinks } from '../candidates/CandidateLinks';
import { ShowMore } from '../controls/ShowMore';
import { Reflections } from './candidate/Reflections';
import { RowLinks } from './rows/RowLinks';

const KIND_LABELS: Readonly<Record<Plan['kind'], string>> = {
  seed: 'Seed',
  reflection: 'Reflection',
  merge: 'Merge',
  crossover: 'Crossover',
  edit: 'Your edit',
  import: 'Imported',
};

export function labelOf(problem: PromptProblem, plan: Plan): string {
  return onlyPicksExamples(problem, plan) ? 'New examples' : KIND_LABELS[plan.kind];
}

const SKIPS = { perfect: 'Skipped', failed: 'Failed', repeat: 'Nothing new' };

/** What each iteration tried and what came of it, rejected children too. */
export function Iterations({ state }: { state: RunState }): ReactNode {
  return (
    <ul className="entries iterations figures">
      <ShowMore
        inList
        items={evolutionOf(state).iterations}
        first={100}
        label={(hidden) => `Show later iterations (${hidden})`}
      >
        {(iteration) => <Entry key={iteration.index} state={state} iteration={iteration} />}
      </ShowMore>
    </ul>
  );
}

function Entry({ state, iteration }: { state: RunState; iteration: Iteration }): ReactNode {
  const evolution = evolutionOf(state);
  const { index, why, rows, parents, components, child, skip, validates, spent, finished } = iteration;
  const standing = child === null ? null : promptById(evolution, child).standing;
  const candidate = candidateById(state, child ?? 0);
  const { joined, left } = leadersChanged(evolution, iteration);
  const trouble = skip?.reason === 'failed' || standing === 'refused';
  return (
    <li className="stack tight">
      <div className="row apart">
        <div className="row">
          <h2>
            {index}. {labelOf(evolution.problem, iteration)}
            {Object.keys(state.problem.parameters).length > 1 &&
              !onlyPicksExamples(evolution.problem, iteration) &&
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
            {spent - iteration.spentBefore} metric calls, {spent} in all
          </span>
        )}
      </div>
      <p className="faint">
        {why} {rows.length > 0 && 'Rows '}
        <RowLinks rows={rows} candidates={child === null ? parents : [child, ...parents]} />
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
          {joined.length > 0 && 'Joined the leaders '}
          <CandidateLinks ids={joined} />
          {left.length > 0 && ' Left them '}
          <CandidateLinks ids={left} />
        </p>
      )}
      {skip && <Reflections state={state} iteration={iteration} />}
    </li>
  );
}
