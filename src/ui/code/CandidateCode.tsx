import { Maximize2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { changedFiles, SEED_CODE } from '../../formats/code/changes';
import type { Config } from '../../problem/schema';
import type { Candidate } from '../../run/candidate';
import { candidateById } from '../../run/state/candidates';
import type { RunState } from '../../run/state/state';
import { Button } from '../controls/Button';
import { Select } from '../controls/Field';
import { Modal } from '../controls/Modal';
import { InsightText } from '../insights/InsightText';
import { CodeDiff } from './CodeDiff';

interface Props {
  readonly candidate: Candidate;
  readonly state: RunState;
}

interface Base {
  readonly label: string;
  readonly config?: Config;
}

/** What the candidate's code can be shown against. The first is the usual one. */
function basesOf({ candidate, state }: Props): Record<string, Base> {
  const { parents, mends, config } = candidate;
  const against = (role: string, id: number): [string, Base][] => {
    const other = candidateById(state, id);
    return other ? [[`${role} ${id}`, { label: `Against ${role} ${id}`, config: other.config }]] : [];
  };
  const isSeed = changedFiles(state.problem.parameters, SEED_CODE, config).length === 0;
  return {
    ...Object.fromEntries([
      ...parents.flatMap((id) => against('parent', id)),
      ...against('failed attempt', mends ?? 0),
    ]),
    ...(!isSeed && { seed: { label: 'Against the seed', config: SEED_CODE } }),
    whole: { label: 'The whole code' },
  };
}

export function Idea({ candidate: { reason, author } }: Pick<Props, 'candidate'>): ReactNode {
  const source = author.startsWith('model') ? 'model' : 'computed';
  return reason && <InsightText title="Idea" insight={{ text: reason, source }} />;
}

/** A candidate's idea, and its code as a diff against a parent or the seed. */
export function CandidateCode({ candidate, state }: Props): ReactNode {
  const bases = basesOf({ candidate, state });
  const [base, setBase] = useState(Object.keys(bases)[0] ?? '');
  const [isEnlarged, setEnlarged] = useState(false);
  const options = Object.fromEntries(Object.entries(bases).map(([key, { label }]) => [key, label]));
  const picker = Object.keys(options).length > 1 && (
    <Select label="Show the code" unseen value={base} options={options} onChange={setBase} />
  );
  const diff =
    candidate.refused !== undefined && base !== 'whole' && base !== 'seed' ? (
      <p className="faint">Its edits were refused, so they changed nothing. The reply is under Activity.</p>
    ) : (
      <CodeDiff parameters={state.problem.parameters} from={bases[base]?.config} to={candidate.config} />
    );
  return (
    <>
      <Idea candidate={candidate} />
      <div className="stack tight candidate-code">
        <div className="row apart">
          <h3>Code</h3>
          <div className="row">
            {picker}
            <Button
              variant="quiet small"
              icon={Maximize2}
              label="Enlarge"
              onClick={() => setEnlarged(true)}
            />
          </div>
        </div>
        {diff}
      </div>
      {isEnlarged && (
        <Modal
          wide
          title={`The code of candidate ${candidate.id}`}
          description="Removed lines have a minus sign, and added lines a plus sign."
          onClose={() => setEnlarged(false)}
        >
          <Idea candidate={candidate} />
          <div className="row">{picker}</div>
          {diff}
        </Modal>
      )}
    </>
  );
}
