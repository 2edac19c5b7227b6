import { LIMITS } from '../../base/limits';
import { isForeign, mayBeForeign } from '../../formats/log/foreign';
import { openLog } from './actions';

/** Opens the run of another tool that the files hold between them. It gives false if they hold none. */
export async function openForeignRun(files: readonly File[]): Promise<boolean> {
  const parts: File[] = [];
  for (const file of files.filter(({ name, size }) => mayBeForeign(name) && size <= LIMITS.tableBytes))
    if (isForeign({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) })) parts.push(file);
  const [first, ...others] = parts;
  // Beside a problem's file, one of these names is that problem's data.
  if (!first || files.some(({ name }) => /\.ya?ml$/i.test(name))) return false;
  await openLog(first, others);
  return true;
}
