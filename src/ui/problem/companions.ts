import { own } from '../../base/json';

/** Finds a file that was opened with the problem. Only its name is compared, since a browser hides its folder. */
export function companionAt<Content>(
  companions: Readonly<Record<string, Content>> | undefined,
  path: string,
): Content | undefined {
  return own(companions ?? {}, path.split(/[/\\]/).at(-1) ?? path);
}
