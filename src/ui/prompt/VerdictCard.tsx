import { FlaskConical } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '../../base/wording';
import type { RunState } from '../../run/state/state';
import type { Verdict } from '../../searches/prompt/state/records';
import { SEED, type Evolution } from '../../searches/prompt/state/state';
import { currentVerdict } from '../../searches/prompt/state/verdict';
import { callsToTest } from '../../searches/prompt/test';
import { describeVerdict, headlineOf } from '../../searches/prompt/wording';
import { useModels } from '../connection/models';
import { editConnection } from '../connection/store';
import { testRun } from '../session/commands';

/** Whether it worked, by the rows that the search never saw. */
export function VerdictCard({ state, evolution }: { state: RunState; evolution: Evolution }): ReactNode {
  const verdict = currentVerdict(evolution);
  const calls = callsToTest({ evolution });
  const { lacking } = useModels();
  const { sealed, dataset } = evolution.problem;
  const waiting = `The seed and the best are compared on ${counted(dataset.test.length, 'test row')} when the search ends. Until then, scores flatter the best, since it was chosen by them.`;
  return (
    <section className={`card padded stack tight verdict ${verdict?.verdict ?? ''}`} aria-label="Verdict">
      <div className="row apart">
        <h2>{verdict ? headlineOf(verdict) : sealed ? 'No verdict' : 'No verdict yet'}</h2>
        {state.stop && calls !== null && (
          <button
            className="button small"
            title={`It takes ${counted(calls, 'metric call')}`}
            onClick={() => (lacking ? editConnection(lacking) : testRun(state.id))}
          >
            <FlaskConical />
            Test now
          </button>
        )}
      </div>
      {verdict && verdict.candidate !== SEED && <Interval verdict={verdict} />}
      <p className={verdict ? 'insight-body' : 'faint'}>
        {verdict
          ? describeVerdict(verdict)
          : sealed
            ? 'This run has no test rows here. Its scores flatter the best, since it was chosen by them.'
            : waiting}
      </p>
    </section>
  );
}

/** The interval of the difference, against no difference. The sentence below says the same. */
function Interval({
  verdict: {
    seed,
    best,
    interval: [low, high],
  },
}: {
  verdict: Verdict;
}): ReactNode {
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
