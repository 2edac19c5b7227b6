import { isList, isRecord } from '../../../base/json';

/** The keys of a reply's text and thinking, which are counted where they are read. */
const READ = /^(?:content|text|thinking|reasoning|reasoning_content)$/;
/** The keys under which providers stream tool calls, sound, pictures and signatures. */
const PAYLOAD = /^(?:arguments|args|partial_json|input|delta|data|transcript|signature|thoughtSignature)$/;
/** A shorter text under any other key is an id or a label, which each event of a long reply repeats. */
const LONGEST_LABEL = 100;

/** How many characters an event holds besides the reply's text, such as those of a tool call. */
export function unreadSize(value: unknown, key = ''): number {
  if (typeof value === 'string')
    return PAYLOAD.test(key) || (!READ.test(key) && value.length > LONGEST_LABEL) ? value.length : 0;
  if (key === 'args') return JSON.stringify(value).length;
  const items = isList(value)
    ? value.map((item) => [key, item] as const)
    : isRecord(value)
      ? Object.entries(value)
      : [];
  return items.reduce((sum, [name, item]) => sum + unreadSize(item, name), 0);
}
