import { isRecord } from '../base/json';
import { listOf } from '../base/wording';
import { isKindName, KIND_NAMES } from '../config-files/names';
import type { Parameters } from '../problem/schema';
import type * as Api from './api';

export const writeConfig: typeof Api.writeConfig = async (text, config, { name, kind, problem } = {}) => {
  if (typeof text !== 'string') throw new TypeError("The first argument must be the config file's text.");
  if (!isRecord(config)) throw new TypeError("The second argument must be a candidate's config.");
  if (kind !== undefined && !isKindName(kind))
    throw new TypeError(`options.kind must be one of ${listOf([...KIND_NAMES], KIND_NAMES.length)}.`);
  const { writtenBack } = await import('../formats/documents/write-back');
  const values = JSON.parse(JSON.stringify(config)) as Record<string, Api.Value>;
  return writtenBack(text, values, { name, kind, parameters: problem?.parameters as Parameters | undefined });
};
