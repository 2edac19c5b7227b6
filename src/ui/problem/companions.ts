import { own } from '../../base/json';

/** A browser gives a file's name without its folder. */
export function companionAt<Content>(
  companions: Readonly<Record<string, Content>> | undefined,
  path: string,
): Content | undefined {
  return own(companions ?? {}, path.split(/[/\\]/).at(-1) ?? path);
}
