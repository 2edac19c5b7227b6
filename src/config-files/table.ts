import type { ConfigKind } from './kind';
import { env } from './kinds/env';
import { flags } from './kinds/flags';
import { ini } from './kinds/ini';
import { json } from './kinds/json';
import { mysql } from './kinds/mysql';
import { nginx } from './kinds/nginx';
import { postgresql } from './kinds/postgresql';
import { properties } from './kinds/properties';
import { python } from './kinds/python';
import { redis } from './kinds/redis';
import { shell } from './kinds/shell';
import { toml } from './kinds/toml';
import { yaml } from './kinds/yaml';
import { isKindName, type KindName } from './names';

/** A file is of the first kind that recognises it, so the kinds with the clearest marks come first. */
export const CONFIG_KINDS: Readonly<Record<KindName, ConfigKind>> = {
  mysql,
  postgresql,
  shell,
  env,
  python,
  json,
  nginx,
  properties,
  toml,
  ini,
  yaml,
  flags,
  redis,
};

const IN_ORDER = Object.keys(CONFIG_KINDS).filter(isKindName);

/** The kind that a file's name or path tells, if any. */
export function kindNamed(path: string): KindName | undefined {
  const name = path.split(/[/\\]/).at(-1) ?? '';
  const plain = name.toLowerCase().replace(/\.(?:example|sample|dist|template|orig|bak)$/, '');
  return IN_ORDER.find((kind) => CONFIG_KINDS[kind].fileNames?.test(plain));
}

/** The kind that a text looks like, if any. */
export function kindOfText(text: string): KindName | undefined {
  const lines = text.split('\n').filter((line) => !/^\s*(?:$|[#;!]|\/\/)/.test(line));
  const body = lines.join('\n');
  const hasSections = /^[ \t]*\[+[\w"][^\]\n,]*\]+[ \t]*(?:[#;].*)?$/m.test(body);
  const glance = { text, body, firstLine: lines[0]?.trim() ?? '', hasSections };
  return IN_ORDER.find((kind) => CONFIG_KINDS[kind].recognises(glance));
}
