import { useCallback, useState } from 'react';
import { decodeText } from '../../formats/text';
import { inMegabytes, LIMITS } from '../../problem/limits';
import { messageOf } from '../../problem/wording';
import { useFileDrop } from '../controls/use-file-drop';
import { openForImport } from '../import/source';
import { openDraft } from './draft';

export const PROBLEM_FILES = '.json,.yaml,.yml,.js,.mjs,.py,.jsonl,.csv,.tsv,.log';

/** Opens problems, logs and tables of trials that are chosen, or dropped anywhere on the page. */
export function useFileOpener(): { open: (files: File[]) => void; busy: boolean; error: string | null } {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<string | null>(null);
  const open = useCallback((files: File[]) => {
    setError(null);
    setBusy(true);
    void openFiles(files)
      .catch((cause: unknown) => setError(messageOf(cause)))
      .then(() => setBusy(false));
  }, []);
  useFileDrop(open);
  return { open, busy, error };
}

async function openFiles(files: readonly File[]): Promise<void> {
  if (files.length === 0) return;
  const [main, ...others] = files.filter(({ name }) => !/\.(?:m?js|py)$/i.test(name));
  if (!main || others.length > 0) {
    throw new Error(
      "Choose one log, one table of trials, or one problem file together with its evaluator's file if it has one.",
    );
  }
  const start = new Uint8Array(await main.slice(0, 1024).arrayBuffer());
  const { looksLikeLog } = await import('../../formats/log');
  if (looksLikeLog(start)) return (await import('../library/actions')).openLog(main);
  if (/\.(?:csv|tsv|tab|jsonl|ndjson|log|xlsx?)$/i.test(main.name) || /^\s*\[\s*\{/.test(decodeText(start)))
    return openForImport(main);
  const scripts = files.filter((file) => file !== main);
  const companions = await Promise.all(scripts.map(async (file) => [file.name, await textOf(file)] as const));
  await openDraft({
    text: await textOf(main),
    fileName: main.name,
    companions: Object.fromEntries(companions),
  });
}

async function textOf(file: File): Promise<string> {
  if (file.size > LIMITS.problemBytes) {
    throw new Error(
      `${file.name} is larger than the limit of ${inMegabytes(LIMITS.problemBytes)} for a problem.`,
    );
  }
  const text = decodeText(new Uint8Array(await file.arrayBuffer()));
  if (text.includes('\0'))
    throw new Error(`${file.name} is not text. Open a problem in JSON or YAML, a table, or a run's log.`);
  return text;
}
