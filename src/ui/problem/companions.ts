import { own } from '../../problem/json';
import type { ProblemDraft } from './draft';

/** A browser gives a file's name without its folder. */
export function companionAt(companions: ProblemDraft['companions'], path: string): string | undefined {
  return own(companions, path.split(/[/\\]/).at(-1) ?? path);
}
