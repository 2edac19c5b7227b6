import { problemText } from '../../formats/documents/edit';
import { asFiles } from '../../formats/prompt/problem';
import type { Problem } from '../../problem/schema';
import { promptProblemIn } from '../../searches/prompt/problem/problem';
import { openDraft, type ProblemDraft } from './draft';

/** Opens a problem that has been read already in the editor. */
export function editCopy(
  problem: Problem,
  more: Partial<Pick<ProblemDraft, 'view' | 'pastTrials'>> = {},
): void {
  const prompt = promptProblemIn(problem);
  const { file, tables } = prompt ? asFiles(prompt) : { file: problem, tables: undefined };
  void openDraft({ text: problemText(file), name: problem.name, tables, ...more });
}
