import { isList, isRecord } from '../../base/json';
import { nearest, quote } from '../../base/wording';
import { unknownPlaceholders } from '../template';
import type { Fault, Path } from './faults';

/** The errors that an unchecked evaluator has beyond the types of its fields. */
export function* checkEvaluator(evaluator: unknown, parameters: readonly string[]): Iterable<Fault> {
  if (!isRecord(evaluator)) return;
  const { url, command, prepare, files, link } = evaluator;
  const addressFault = typeof url === 'string' && url !== '' && faultInAddress(url);
  if (addressFault) yield { path: ['url'], message: addressFault };

  for (const [key, words] of Object.entries({ command, prepare })) {
    for (const [index, word] of (isList(words) ? words : []).entries()) {
      if (typeof word !== 'string') continue;
      if (index === 0 && word.trim() === '') yield { path: [key, 0], message: 'must name a program' };
      yield* checkTemplate([key, index], word, parameters);
    }
  }
  for (const [path, template] of Object.entries(isRecord(files) ? files : {})) {
    const fault = faultInPath(path);
    if (fault) yield { path: ['files', path], message: fault };
    if (typeof template === 'string') yield* checkTemplate(['files', path], template, parameters);
  }
  for (const [index, path] of (isList(link) ? link : []).entries()) {
    const fault = typeof path === 'string' && faultInPath(path);
    if (fault) yield { path: ['link', index], message: fault };
  }
}

function faultInAddress(address: string): string | null {
  if (!/^https?:\/\//i.test(address)) return 'must begin with http:// or https://';
  if (!URL.canParse(address)) return 'is not a valid address. Check its host and port';
  const { username, password } = new URL(address);
  return username || password ? 'must not hold a user name or password, since the log keeps it' : null;
}

/** The rules of every system apply, so that a problem is as safe on one as on another. */
function faultInPath(path: string): string | null {
  if (/^(?:[/\\]|[a-z]:)/i.test(path))
    return 'must be relative: an absolute path leaves the copy of the directory';
  const parts = partsOf(path);
  if (parts.includes('..')) return 'must not hold "..", which leaves the copy of the directory';
  return parts.length === 0 || path.includes('\0') ? 'must be a path inside the directory' : null;
}

/** The names along a relative path. */
export function partsOf(path: string): string[] {
  return path.split(/[/\\]/).filter((part) => part !== '' && part !== '.');
}

function* checkTemplate(path: Path, template: string, parameters: readonly string[]): Iterable<Fault> {
  if (parameters.length === 0) return;
  for (const name of unknownPlaceholders(template, [...parameters, 'config'])) {
    const meant = nearest(name, parameters) ?? '';
    yield {
      path,
      message: `uses ${quote(name)}, which is not a parameter. Did you mean {{${meant}}}? For two plain braces, write {{"{{"}}`,
    };
  }
}
