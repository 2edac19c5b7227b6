/** The kinds of config file, apart from their table, so that checking a problem loads no parser. */
export const KIND_NAMES = [
  'yaml',
  'json',
  'toml',
  'python',
  'ini',
  'env',
  'shell',
  'properties',
  'postgresql',
  'mysql',
  'redis',
  'nginx',
  'flags',
] as const;

export type KindName = (typeof KIND_NAMES)[number];

export function isKindName(name: string): name is KindName {
  return KIND_NAMES.some((known) => known === name);
}
