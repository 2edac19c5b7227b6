import { FILE_HEADERS_ONLY, formatPatch } from 'diff';
import type { Config, Parameters } from '../../problem/schema';
import { changedFiles, hunksBetween, SEED_CODE } from './changes';

/** A file's place in an export. It never leaves the export's folder, wherever the problem has the file. */
export function exportedPath({ path }: { readonly path: string }): string {
  const parts: string[] = [];
  for (const part of path.replace(/^[a-z]:/i, '').split(/[/\\]/)) {
    if (part === '..') parts.pop();
    else if (part !== '' && part !== '.') parts.push(part);
  }
  return parts.join('/');
}

/**
 * The patch that turns the seed's files into a config's. It is empty if they are the same.
 * It has no `diff --git` lines, because Git would then read its paths from the top of the repository, and in a
 * subfolder would skip them without a word.
 */
export function patchOf(parameters: Parameters, config: Config): string {
  return changedFiles(parameters, SEED_CODE, config)
    .map((file) => {
      const path = exportedPath(file);
      // A tab ends a name that holds spaces.
      const header = path.includes(' ') ? ' ' : undefined;
      const names = {
        oldFileName: `a/${path}`,
        newFileName: `b/${path}`,
        oldHeader: header,
        newHeader: header,
      };
      return formatPatch({ ...names, hunks: hunksBetween(file.before, file.text) }, FILE_HEADERS_ONLY);
    })
    .join('');
}
