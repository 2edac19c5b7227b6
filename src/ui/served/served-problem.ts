import { askServer, identityOf } from '../../evaluators/served/evaluator';
import { factsOf } from '../../problem/evaluators/kinds';
import type { Problem } from '../../problem/schema';
import type { Trials } from '../../run/candidate';
import { fromStored, searchForStored } from '../../searches/table';
import { serveToken } from '../../worker/serve-token';
import { goTo } from '../app/route';
import { draftKey, keepAttachment, loadAttachment } from '../drafts/store';
import type { PastTrials } from '../import/past-trials';
import { PAST_TRIALS } from '../problem/draft';
import { editCopy } from '../problem/reuse';

/** The problem of the `paretoscope serve` that is behind the page. Rejects if there is none. */
export async function fetchServedProblem(): Promise<Problem> {
  const answer = await askServer({ origin: location.origin, token: serveToken() }, 'problem', {});
  return fromStored(searchForStored(answer).problemSchema.parse(answer));
}

/** The owner of the drafts on a served problem's page. */
export function ownerOfServed({ name }: Problem): string {
  return `served-${name}`;
}

/** Opens the page on which a new run of a run's problem can start. For a command, that is the served problem's. */
export async function setUpAgain(problem: Problem, pastTrials?: Trials): Promise<void> {
  const served = factsOf(problem.evaluator).needsMachine
    ? await fetchServedProblem().catch(() => null)
    : null;
  if (!served || (served.name !== problem.name && identityOf(served) !== identityOf(problem))) {
    editCopy(problem, { pastTrials });
    return;
  }
  const key = draftKey(ownerOfServed(served), PAST_TRIALS);
  const attached = (await loadAttachment(key)) as PastTrials | undefined;
  // A file that the person attached stays, but an earlier run's results are not what they asked for.
  if (pastTrials ?? (attached && 'trials' in attached)) await keepAttachment(key, pastTrials);
  goTo({ page: 'served' });
}
