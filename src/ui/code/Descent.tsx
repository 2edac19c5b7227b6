import { useState, type ReactNode } from 'react';
import { baseOf, linesChanged } from '../../formats/code/changes';
import { isValid, type Candidate } from '../../run/candidate';
import { candidateById } from '../../run/state/candidates';
import type { RunState } from '../../run/state/state';
import { AUTHOR_LABELS } from '../candidates/standing';
import { formatNumber } from '../controls/format';
import { ShowMore } from '../controls/ShowMore';
import { CodeDiff } from './CodeDiff';
import { Counts } from './Counts';

/** The edits that led to a candidate, from its own back to the seed. Each opens to its diff. */
export function Descent({ state, id }: { state: RunState; id: number }): ReactNode {
  const line: Candidate[] = [];
  for (let one = candidateById(state, id); one; one = candidateById(state, one.parents[0] ?? 0))
    line.push(one);
  return (
    <div className="stack tight">
      <h3>The edits that led to candidate {id}, latest first</h3>
      <ShowMore key={id} items={line} first={8} label={() => 'Show earlier edits'}>
        {(candidate) => (
          <Edit key={candidate.id} {...{ state, candidate }} opensAtFirst={candidate.id === id} />
        )}
      </ShowMore>
    </div>
  );
}

function Edit(props: { state: RunState; candidate: Candidate; opensAtFirst: boolean }): ReactNode {
  const { state, candidate, opensAtFirst } = props;
  const { id, config, reason, author, parents } = candidate;
  const { parameters, objectives } = state.problem;
  const [isOpen, setOpen] = useState(opensAtFirst);
  const from = parents.length > 0 ? baseOf(state, candidate) : undefined;
  const results = isValid(candidate)
    ? objectives.map(({ name }) => `${name} ${formatNumber(candidate.objectives[name] ?? NaN)}`)
    : [candidate.status];
  return (
    <details
      className="descent-edit"
      open={isOpen}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
    >
      <summary>
        <strong className="figures">{id}</strong> {reason}{' '}
        <span className="faint figures">{[AUTHOR_LABELS[author], ...results].join(' · ')}</span>{' '}
        {from && <Counts {...linesChanged(config, from, parameters)} />}
      </summary>
      {isOpen && <CodeDiff parameters={parameters} from={from} to={config} />}
    </details>
  );
}
