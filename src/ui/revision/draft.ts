import { problemText } from '../../formats/documents/edit';
import type { Problem } from '../../problem/schema';
import type { RunState } from '../../run/state/state';
import { presentProblem } from '../../searches/pareto/revision/plan';
import { goTo } from '../app/route';
import { changeDraft } from '../problem/draft';
import { showWithEdits } from '../problem/restore';

/** Each revision has a draft of its own, so that the next one starts from the problem as it then stands. */
export function draftIdOf({ id, revisions }: RunState): string {
  return `revision-${revisions.length}.${id}`;
}

/** Opens the draft of the run's next revision, which begins as the problem that the run has now. */
export function draftRevision(state: RunState): Promise<void> {
  const problem = presentProblem(state);
  const draft = { text: problemText(problem), name: problem.name, fileName: null, companions: {} };
  return showWithEdits({ ...draft, id: draftIdOf(state), view: 'form' });
}

/** Puts another problem into that draft. Undo brings back what it held. */
export async function editProblem(state: RunState, problem: Problem): Promise<void> {
  await draftRevision(state);
  changeDraft(draftIdOf(state), { text: problemText(problem) });
  goTo({ page: 'revise', id: state.id });
}
