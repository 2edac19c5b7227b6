import { GitFork, StepForward } from 'lucide-react';
import type { ReactNode } from 'react';
import { affordsCandidate } from '../../run/limits/budget';
import { isCeiling } from '../../run/limits/stop';
import type { Settings } from '../../run/settings/settings';
import type { RunState } from '../../run/state/state';
import { guidanceOf } from '../../searches/pareto/state/state';
import { inWorker } from '../../worker/spawn-engine';
import { goTo } from '../app/route';
import { Button } from '../controls/Button';
import { Check } from '../controls/Field';
import { useTask } from '../controls/hooks/use-task';
import { Panel } from '../controls/Panel';
import type { Moment } from '../run/moment';
import { resumeRun, steerRun } from '../session/commands';
import { useSent } from '../session/use-sent';
import './steer.css';

/** Lets the user run one generation at a time, approve each measurement, or fork the run. */
export function PaceCard({ moment: { state, record } }: { moment: Moment }): ReactNode {
  const { id, stop } = state;
  const guidance = guidanceOf(state);
  const generation = state.generations.findLast(
    ({ index, finished }) => finished && index <= (record?.generation ?? 0),
  )?.index;
  const room = roomForOneMore(state);
  const waits = stop?.reason === 'approval' || stop?.reason === 'waiting' || stop?.reason === 'reply';
  const [asks, setAsks] = useSent(guidance.approvedUpTo !== null, (on) =>
    steerRun(id, { type: 'approval', on }),
  );
  const forking = useTask();
  const step = (): void => {
    void steerRun(id, { type: 'step' });
    if (stop) resumeRun(id, room ?? {});
  };
  const fork = async (at: number): Promise<void> =>
    goTo({ page: 'run', id: await inWorker((engine) => engine.fork(id, at)) });
  return (
    <Panel title="Pace">
      <div className="stack tight">
        <div className="row">
          <Button
            id="step"
            data-focus-returns="#step"
            icon={StepForward}
            label={stop ? 'Run one generation' : 'Pause after this generation'}
            disabled={!room || waits || (guidance.stepping && !stop)}
            onClick={step}
          />
          {room?.budget && <span className="faint">Raises the budget to {room.budget}</span>}
        </div>
        {!room && <p className="faint">The run has ended. Continue it with more first.</p>}
      </div>
      <Check label="Ask me before anything is measured" checked={asks} onChange={setAsks} />
      <div className="stack tight">
        <div className="row">
          <button
            className="button"
            disabled={generation === undefined || forking.busy}
            onClick={() => forking.start(() => fork(generation ?? 0))}
          >
            <GitFork />{' '}
            {generation === undefined
              ? 'Fork'
              : `Fork after ${generation === 0 ? 'the start' : `generation ${generation}`}`}
          </button>
        </div>
        <p className={forking.error ? 'field-error' : 'faint'}>
          {forking.error ??
            'A new run with your steering, and the results up to there. The slider picks the generation.'}
        </p>
      </div>
    </Panel>
  );
}

/** The changes of settings that allow one more generation. Null if the user must decide how the run goes on. */
function roomForOneMore(state: RunState): Partial<Settings> | null {
  const { stop, settings, problem, reservedEvaluations, generations } = state;
  if (!stop) return {};
  const extensible = stop.reason === 'budget' || stop.reason === 'generations';
  if (!extensible && (stop.status === 'completed' || isCeiling(stop.reason))) return null;
  const done = generations.findLast(({ finished }) => finished)?.index ?? 0;
  return {
    ...(!affordsCandidate(state) && {
      budget: reservedEvaluations + settings.population * (problem.evaluator.repeats ?? 1),
    }),
    ...(done >= (settings.generations ?? Infinity) && { generations: done + 1 }),
  };
}
