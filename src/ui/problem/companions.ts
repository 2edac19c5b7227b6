import { own } from '../../base/json';

/** The file at this path, among those that were opened with a problem. A browser gives their names without folders. */
export function companionAt<Content>(
  companions: Readonly<Record<string, Content>> | undefined,
  path: string,
): Content | undefined {
  return own(companions ?? {}, path.split(/[/\\]/).at(-1) ?? path);
}
