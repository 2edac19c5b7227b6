import { useEffect, useMemo, useState } from 'react';
import { askServer } from '../../evaluators/served/evaluator';
import { factsOf } from '../../problem/evaluators/kinds';
import { problemSchema, type Problem } from '../../problem/schema';
import type { RunState } from '../../run/state/state';
import { describeChanges } from '../../searches/pareto/revision/changes';
import { serveToken } from '../../worker/serve-token';

/** The problem that `paretoscope serve` has now, if it is another version of the run's, and how it differs. */
export function useServedRevision({
  problem,
  revisions,
}: RunState): { served: Problem; changes: string[] } | null {
  const [served, setServed] = useState<Problem>();
  useEffect(() => {
    const token = serveToken();
    if (!token) return;
    // A server that has gone away is reported when the run next needs it.
    void askServer({ origin: location.origin, token }, 'problem', {}).then(
      (answer) => setServed(problemSchema.safeParse(answer).data),
      () => undefined,
    );
  }, []);
  return useMemo(() => {
    if (served?.name !== problem.name) return null;
    // Steering sets a run's requirements and beliefs, so they are no sign of an edited file.
    const changesFrom = (one: Problem): string[] =>
      describeChanges(
        { ...one, requirements: served.requirements, beliefs: served.beliefs },
        served,
        new Set(),
      );
    // The page can measure for a problem that was revised here, unless only the server can run its command.
    const isLeftBehind =
      !factsOf(served.evaluator).needsMachine &&
      revisions.some(({ before }) => changesFrom(before.problem).length === 0);
    const changes = changesFrom(problem);
    return changes.length > 0 && !isLeftBehind ? { served, changes } : null;
  }, [served, problem, revisions]);
}
