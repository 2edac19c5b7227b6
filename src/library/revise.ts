import { refuseIf } from '../engine/refusal';
import { constraintCheck } from '../evaluators/constraints';
import { Pool } from '../evaluators/sandbox/pool';
import type { Problem } from '../problem/schema';
import type { RevisionSummary } from '../run/revision';
import type { Settings } from '../run/settings/settings';
import type { Run } from '../searches/run';
import { searchFor } from '../searches/table';
import type * as Api from './api';
import { spawnInThread } from './sandbox-host';

/** Revises the run's problem, unless `agree` gives false. `settings` are those that the run is to go on with. */
export async function reviseRun(
  run: Run,
  given: Problem,
  settings: Settings,
  agree?: Api.SearchOptions['revise'],
): Promise<RevisionSummary | null> {
  // The caller measures, so the run keeps the evaluator that its log names.
  const { evaluator } = run.state.problem;
  const problem = { ...given, evaluator: { ...evaluator, noisy: given.evaluator.noisy ?? evaluator.noisy } };
  refuseIf(searchFor(problem).objectionToSettings(settings, problem));
  const sandbox = new Pool(spawnInThread);
  const ask = async (summary: RevisionSummary): Promise<void> => {
    const declined = typeof agree === 'function' && (await agree(structuredClone(summary))) === false;
    refuseIf(declined && 'options.revise declined the revision, so the run is as it was.');
  };
  return run.revise(problem, constraintCheck(problem, sandbox), ask).finally(() => sandbox.close());
}
