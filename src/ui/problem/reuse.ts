import { problemText } from '../../formats/documents/edit';
import { problemAsFiles } from '../../formats/documents/problem-as-files';
import type { Problem } from '../../problem/schema';
import { openDraft, type GivenProblem } from './draft';

/** Opens a copy of a checked problem, such as a run's, in the editor. */
export function editCopy(problem: Problem, more: Pick<GivenProblem, 'view' | 'pastTrials'> = {}): void {
  const { file, tables } = problemAsFiles(problem);
  void openDraft({ text: problemText(file), name: problem.name, tables, ...more });
}
