import type { Parsed } from '../../problem/checking/parse';
import { parsePromptFile } from '../../searches/prompt/problem/parse';
import { problemFromPrompt } from '../../searches/prompt/problem/problem';
import { PARTS, type PromptProblem } from '../../searches/prompt/problem/schema';
import { DatasetError, readDataset, withChatAnswer, type ReadData } from './dataset';

/** A prompt problem with its rows, from the value of its file. */
export function readPromptProblem(raw: Readonly<Record<string, unknown>>, readData: ReadData): Parsed {
  const { file, errors, warnings } = parsePromptFile(raw);
  if (!file) return { problem: null, errors, warnings };
  try {
    const task = withChatAnswer(file, readData);
    const { dataset, warnings: doubts } = readDataset(task, readData);
    return { problem: problemFromPrompt({ ...task, dataset }), errors, warnings: [...warnings, ...doubts] };
  } catch (error) {
    if (!(error instanceof DatasetError)) throw error;
    return { problem: null, errors: [{ path: error.path, message: error.message }], warnings };
  }
}

/** A problem's file and its tables, which read back with the same split. */
export function asFiles(problem: PromptProblem): {
  file: Record<string, unknown>;
  tables: Record<string, Uint8Array>;
} {
  const lines = (part: (typeof PARTS)[number]): string =>
    problem.dataset[part].map(({ fields }) => `${JSON.stringify(fields)}\n`).join('');
  return {
    file: { ...problem, dataset: Object.fromEntries(PARTS.map((part) => [part, `${part}.jsonl`])) },
    tables: Object.fromEntries(PARTS.map((part) => [`${part}.jsonl`, new TextEncoder().encode(lines(part))])),
  };
}
