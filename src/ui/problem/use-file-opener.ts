import { LIMITS } from '../../base/limits';
import { useFileDrop } from '../controls/hooks/use-file-drop';
import { useTask, type Task } from '../controls/hooks/use-task';
import { bytesOf } from '../import/file-bytes';
import { openForImport, sourceOf } from '../import/source';
import { openDraft } from './draft';

export const PROBLEM_FILES =
  '.json,.yaml,.yml,.js,.mjs,.py,.jsonl,.csv,.tsv,.log,.db,.sqlite,.sqlite3,.txt,.html';

const SCRIPT = /\.(?:m?js|py)$/i;
const DOCUMENT = /\.(?:json|ya?ml)$/i;
const TABLE = /\.(?:csv|tsv|tab|jsonl|ndjson|log|xlsx?|db|sqlite3?)$/i;

type FileOpener = Pick<Task<unknown>, 'busy' | 'error'> & { readonly open: (files: File[]) => void };

/**
 * Opens the problems, logs and tables that are chosen, or dropped anywhere on the page.
 * A table is opened as past trials, unless `onTable` is given.
 */
export function useFileOpener(onTable: (file: File) => Promise<void> = openForImport): FileOpener {
  const { start, busy, error } = useTask<unknown>();
  const open = (files: File[]): void => start(() => openFiles(files, onTable));
  useFileDrop(open);
  return { open, busy, error };
}

async function openFiles(files: readonly File[], onTable: (file: File) => Promise<void>): Promise<void> {
  if (files.length === 0 || (await (await import('../runs/foreign-run')).openForeignRun(files))) return;
  // Beside a problem file, a file of any other kind may be the code that it names.
  const hasProblem = files.some(({ name }) => DOCUMENT.test(name));
  const scripts = files.filter(
    ({ name }) => SCRIPT.test(name) || (hasProblem && !DOCUMENT.test(name) && !TABLE.test(name)),
  );
  const data = files.length > 1 ? files.filter(({ name }) => TABLE.test(name)) : [];
  const [main, ...others] = files.filter((file) => !scripts.includes(file) && !data.includes(file));
  if (!main || others.length > 0) {
    throw new Error(
      'Choose one log, one table, or one problem file together with its files of code and its data.',
    );
  }
  const start = new Uint8Array(await main.slice(0, 1024).arrayBuffer());
  const { looksLikeLog } = await import('../../formats/log/read');
  if (looksLikeLog(start)) return (await import('../runs/actions')).openLog(main);
  if (TABLE.test(main.name) || /^\s*\[\s*\{/.test(await decoded(start))) return onTable(main);
  const tables = await Promise.all(
    data.map(async (file) => [file.name, (await sourceOf(file)).input] as const),
  );
  const companions = await Promise.all(scripts.map(async (file) => [file.name, await textOf(file)] as const));
  await openDraft({
    text: await textOf(main),
    fileName: main.name,
    companions: Object.fromEntries(companions),
    tables: tables.length > 0 ? Object.fromEntries(tables) : undefined,
  });
}

/** The decoder is loaded with the first file, which keeps it out of the first page's script. */
async function decoded(bytes: Uint8Array): Promise<string> {
  const { decodeText } = await import('../../base/encoding');
  return decodeText(bytes);
}

async function textOf(file: File): Promise<string> {
  const text = await decoded(await bytesOf(file, LIMITS.problemBytes, 'a problem'));
  if (text.includes('\0'))
    throw new Error(`${file.name} is not text. Open a problem in JSON or YAML, a table, or a run's log.`);
  return text;
}
