import { isJsonList, isJsonObject, own, type Json } from '../../../../../base/json';
import { parseJson } from '../../../../../base/parse-json';
import { shorten } from '../../../../../base/wording';
import type { Reply } from '../../../../../models/call';
import { findJson, withoutThinking } from '../../../../../models/text/scan';
import { idsIn } from './candidates';

type Text = Pick<Reply, 'text' | 'cutOff'>;

interface Diagnosis {
  readonly id: number | undefined;
  readonly text: string;
}

const PROSE_LENGTH = 2500;
const DIAGNOSIS_LENGTH = 700;

/** A reply's points, or else its plain text: without thinking, fences, repeats or a line that was cut off. */
export function readProse(reply: Text): string | null {
  const points = findJson(reply.text, (value) => isJsonObject(value) && 'points' in value).at(-1);
  return proseUpTo(PROSE_LENGTH, points ? { text: JSON.stringify(points.value), cutOff: false } : reply);
}

function proseUpTo(length: number, { text, cutOff }: Text): string | null {
  const body = withoutThinking(text).replace(/^```\w*\n|\n?```$/g, '');
  const json = parseJson(body);
  const lines = (json === undefined ? body : textsIn(json).join('\n'))
    .split('\n')
    .map((line) => line.trimEnd());
  const whole = cutOff && lines.length > 1 ? lines.slice(0, -1) : lines;
  const prose = [...new Set(whole)].join('\n').trim();
  return prose ? shorten(prose, length) : null;
}

/** The texts in a JSON reply. Anything deeper than a list of texts is no prose. */
function textsIn(value: Json): string[] {
  const parts = isJsonObject(value) ? Object.values(value) : [value];
  return parts.flatMap((part) => {
    if (isJsonList(part))
      return part.flatMap((item) => (typeof item === 'string' ? [item.replace(/^(- )?/, '- ')] : []));
    return typeof part === 'string' ? [part] : [];
  });
}

/** The diagnosis for each id, or null. They are matched by id if each names a different one, else by order. */
export function readDiagnoses(reply: Text, ids: readonly number[]): (string | null)[] {
  const diagnoses = inJson(reply.text) ?? inProse(reply, ids.length);
  const named = diagnoses.flatMap(({ id }) => (id !== undefined && ids.includes(id) ? [id] : []));
  const byId = new Set(named).size === diagnoses.length;
  return ids.map((id, index) => {
    const text = (byId ? diagnoses.find((diagnosis) => diagnosis.id === id) : diagnoses[index])?.text.trim();
    return text ? shorten(text, DIAGNOSIS_LENGTH) : null;
  });
}

function inJson(text: string): Diagnosis[] | undefined {
  const found = findJson(text, (value) => isJsonObject(value) && ('insights' in value || 'insight' in value));
  const last = found.at(-1) ?? findJson(text, isJsonList).findLast((list) => list.standsAlone);
  if (!last) return undefined;
  const listed = isJsonObject(last.value) ? own(last.value, 'insights') : last.value;
  const items = listed === undefined ? found.map(({ value }) => value) : [listed].flat();
  return items.flatMap((item): Diagnosis[] => {
    if (typeof item === 'string') return [{ id: undefined, text: item }];
    if (!isJsonObject(item)) return [];
    const given = ['insight', 'diagnosis', 'text']
      .map((key) => own(item, key))
      .find((value) => typeof value === 'string');
    return given === undefined ? [] : [{ id: idsIn(own(item, 'id'))[0], text: given }];
  });
}

/** A list with one item a failure, or else one text for all of them. */
function inProse(reply: Text, count: number): Diagnosis[] {
  const prose = proseUpTo(PROSE_LENGTH + count * DIAGNOSIS_LENGTH, reply);
  if (!prose || /^[[{]/.test(prose)) return [];
  const lines = prose.matchAll(/^(?:[^\w\n]*candidate #?(\d+)\W+|\d+[.)] |[-*] )(.+)$/gim);
  const items = Array.from(lines, ([, id, text = '']) => ({ id: id ? Number(id) : undefined, text }));
  return items.length > 0 ? items : [{ id: undefined, text: prose }];
}
