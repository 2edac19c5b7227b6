import { causeOf } from '../../base/errors';
import { inMegabytes, LIMITS } from '../../base/limits';

/** Reads a file in Node. The module is asked for and not imported, so that the same build loads in a browser. */
export function readFromDisk(path: string, advice = 'Give dataset.rows, or options.readFile'): Uint8Array {
  const files = (globalThis as Partial<typeof globalThis>).process?.getBuiltinModule('node:fs');
  if (!files) throw new Error(`there are no files here. ${advice}`);
  try {
    if (files.statSync(path).size > LIMITS.tableBytes)
      throw new Error(`it is larger than the limit of ${inMegabytes(LIMITS.tableBytes)}`);
    return files.readFileSync(path);
  } catch (error) {
    throw new Error(`${path}: ${causeOf(error)}`, { cause: error });
  }
}
