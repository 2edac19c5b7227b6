import { useMemo, type ReactNode } from 'react';
import { reportedMetrics } from '../../analysis/requirements';
import { requiredMetrics } from '../../problem/requirements';
import type { RunState } from '../../run/state/state';
import { Panel } from '../controls/Panel';
import { steerRun } from '../session/commands';
import { useSent } from '../session/use-sent';
import { RequirementFields } from './RequirementFields';

/** Changes the requirements of a run, going or at rest. */
export function RequirementsCard({ state }: { state: RunState }): ReactNode {
  const { id, problem } = state;
  const metrics = useMemo(
    () => [...new Set([...reportedMetrics(state), ...requiredMetrics(state.problem)])],
    [state],
  );
  const [requirements, setRequirements] = useSent(problem.requirements ?? [], (next) =>
    steerRun(id, { type: 'requirements', requirements: next }),
  );
  return (
    <Panel
      title="Requirements"
      hint="A candidate outside these limits stays off the front. A change applies to all results, and nothing is measured again."
    >
      <RequirementFields
        owner={id}
        numbers={[...problem.objectives, ...metrics.map((name) => ({ name }))]}
        requirements={requirements}
        onChange={setRequirements}
      />
    </Panel>
  );
}
