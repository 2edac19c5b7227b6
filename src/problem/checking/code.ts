import { quote } from '../../base/wording';
import { isMarker } from '../code/blocks';
import { codeParameters } from '../code/files';
import { partsOf } from '../evaluators/command';
import type { Problem } from '../schema';
import type { Fault } from './faults';

const isSamePath = (one: string, other: string): boolean =>
  partsOf(one).join('/') === partsOf(other).join('/');

/** The code parameters whose file is taken already, by another of them or by the evaluator. */
export function contestedFiles({ parameters, evaluator }: Problem): Fault[] {
  return codeParameters(parameters).flatMap(({ name, file, path }, index, all) => {
    const twin = all.slice(0, index).find((other) => isSamePath(other.file, file));
    const message =
      (twin && `names the same file as ${quote(twin.name)}`) ??
      ('file' in evaluator && isSamePath(evaluator.file ?? '', file)
        ? "names the evaluator's own file, so a candidate could change how it is measured. Move the code that may change to a file of its own"
        : 'files' in evaluator &&
          Object.keys(evaluator.files ?? {}).some((other) => isSamePath(other, path)) &&
          'names a file that evaluator.files writes too');
    return message ? { path: ['parameters', name, 'file'], message } : [];
  });
}

/** A warning for a file that is the command's only script and has no markers, so that all that measures it may change. */
export function unprotectedScripts({ parameters, evaluator }: Problem): Fault[] {
  const [program = '', script = ''] = 'command' in evaluator ? evaluator.command : [];
  return codeParameters(parameters)
    .filter(
      ({ path, source }) => [program, script].some((word) => isSamePath(word, path)) && !isMarker(source),
    )
    .map(({ name }) => ({
      path: ['parameters', name, 'file'],
      message:
        'is the script that the command runs, and has no EVOLVE-BLOCK markers, so an edit could change how it is measured. Measure it from another file',
    }));
}
