import { problemText } from '../../formats/documents/edit';
import type { Problem } from '../../problem/schema';
import type { RunState } from '../../run/state/state';
import { goTo } from '../app/route';
import { showDraft } from '../problem/draft';

/** Each revision has a draft of its own, so that the next one starts from the problem as it then stands. */
export function draftIdOf({ id, revisions }: RunState): string {
  return `revision-${id}-${revisions.length}`;
}

/** Puts a problem into the editor of the run's next revision. Like an example, that draft is kept only in memory. */
export function draftRevision(state: RunState, problem: Problem): void {
  const draft = { text: problemText(problem), name: problem.name, fileName: null, companions: {} };
  showDraft({ ...draft, id: draftIdOf(state), example: true, view: 'form' });
}

export function editProblem(state: RunState, problem: Problem): void {
  draftRevision(state, problem);
  goTo({ page: 'revise', id: state.id });
}
