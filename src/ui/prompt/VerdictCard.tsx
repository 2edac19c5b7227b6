import { FlaskConical } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '../../base/wording';
import type { RunState } from '../../run/state/state';
import { endedBeforeRewriting } from '../../searches/prompt/iteration/needed';
import type { Verdict } from '../../searches/prompt/state/records';
import { evolutionOf, SEED } from '../../searches/prompt/state/state';
import { currentVerdict } from '../../searches/prompt/state/verdict';
import { callsToTest } from '../../searches/prompt/test';
import { describeVerdict, headlineOf } from '../../searches/prompt/wording';
import { useModels } from '../connection/models';
import { editConnection } from '../connection/store';
import { Button } from '../controls/Button';
import { testRun } from '../session/commands';

/** Whether the best prompt beats the seed on the test rows, which the search never saw. */
export function VerdictCard({ state }: { state: RunState }): ReactNode {
  const evolution = evolutionOf(state);
  const verdict = currentVerdict(evolution);
  const untried = endedBeforeRewriting({ evolution }, state.stop);
  const calls = untried ? null : callsToTest({ evolution });
  const { lacking } = useModels();
  const { sealed, dataset } = evolution.problem;
  const whyNone = sealed
    ? 'This run has no test rows here. Its scores flatter the best, since it was chosen by them.'
    : untried
      ? 'No rewrite has been tried, so there is nothing to compare with the seed.'
      : `The seed and the best are compared on ${counted(dataset.test.length, 'test row')} when the search ends. Until then, scores flatter the best, since it was chosen by them.`;
  return (
    <section className={`card padded stack tight verdict ${verdict?.verdict ?? ''}`} aria-label="Verdict">
      <div className="row apart">
        <h2>{verdict ? headlineOf(verdict) : sealed ? 'No verdict' : 'No verdict yet'}</h2>
        {state.stop && calls !== null && (
          <Button
            variant="small"
            icon={FlaskConical}
            label="Test now"
            title={`It takes ${counted(calls, 'metric call')}`}
            onClick={() => (lacking ? editConnection(lacking) : testRun(state.id))}
          />
        )}
      </div>
      {verdict && verdict.candidate !== SEED && <Interval verdict={verdict} />}
      <p className={verdict ? 'insight-body' : 'faint'}>{verdict ? describeVerdict(verdict) : whyNone}</p>
    </section>
  );
}

/** Draws the interval of the difference beside zero. Screen readers skip it, since the sentence below says the same. */
function Interval({ verdict }: { verdict: Verdict }): ReactNode {
  const { seed, best, interval } = verdict;
  const [low, high] = interval;
  const [from, to] = [Math.min(0, low), Math.max(0, high)];
  const at = (value: number): string => `${12 + (76 * (value - from)) / (to - from || 1)}%`;
  return (
    <svg className="interval" aria-hidden>
      <line className="zero" x1={at(0)} x2={at(0)} y1={2} y2={24} />
      <text x={at(0)} y={36}>
        no difference
      </text>
      <line className="range" x1={at(low)} x2={at(high)} y1={13} y2={13} />
      <circle cx={at(best - seed)} cy={13} r={5} />
    </svg>
  );
}
