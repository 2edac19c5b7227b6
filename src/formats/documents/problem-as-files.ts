import type { Problem } from '../../problem/schema';
import { promptProblemIn } from '../../searches/prompt/problem/problem';
import { asFiles } from '../prompt/problem';

/** The value of a problem's file, and any tables that the file names. */
export function problemAsFiles(problem: Problem): {
  file: Record<string, unknown>;
  tables?: Record<string, Uint8Array>;
} {
  const prompt = promptProblemIn(problem);
  return prompt ? asFiles(prompt) : { file: problem };
}
