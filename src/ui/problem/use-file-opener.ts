import { useCallback, useEffect, useState } from 'react';
import { decodeText } from '../../formats/text';
import { LIMITS } from '../../problem/limits';
import { messageOf } from '../../problem/wording';
import { draftFrom, openDraft } from './draft';

export const PROBLEM_FILES = '.json,.yaml,.yml,.js,.mjs,.jsonl';

/** Opens problems and logs that are chosen, or dropped anywhere on the page. */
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

  useEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true };
    const onDrag = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      event.stopPropagation();
      if (event.type === 'drop') open([...event.dataTransfer.files]);
    };
    addEventListener('dragover', onDrag, options);
    addEventListener('drop', onDrag, options);
    return () => listening.abort();
  }, [open]);
  return { open, busy, error };
}

async function openFiles(files: readonly File[]): Promise<void> {
  if (files.length === 0) return;
  const [main, ...others] = files.filter(({ name }) => !/\.m?js$/i.test(name));
  if (!main || others.length > 0) {
    throw new Error("Choose one log, or one problem file together with its evaluator's file if it has one.");
  }
  if (await isLog(main)) return (await import('../library/actions')).openLog(main);
  const scripts = files.filter((file) => file !== main);
  const companions = await Promise.all(scripts.map(async (file) => [file.name, await textOf(file)] as const));
  openDraft({ ...draftFrom(await textOf(main), main.name), companions: Object.fromEntries(companions) });
}

async function isLog(file: File): Promise<boolean> {
  const { looksLikeLog } = await import('../../formats/log');
  return (
    /\.(jsonl|ndjson)$/i.test(file.name) ||
    looksLikeLog(new Uint8Array(await file.slice(0, 1024).arrayBuffer()))
  );
}

async function textOf(file: File): Promise<string> {
  if (file.size > LIMITS.problemBytes) {
    throw new Error(
      `${file.name} is larger than the limit of ${LIMITS.problemBytes / 1024 / 1024} MB for a problem.`,
    );
  }
  const text = decodeText(new Uint8Array(await file.arrayBuffer()));
  if (text.includes('\0'))
    throw new Error(`${file.name} is not text. Open a problem in JSON or YAML, or a run's log.`);
  return text;
}
