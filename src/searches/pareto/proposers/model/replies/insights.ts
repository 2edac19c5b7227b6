import { isJsonList, isJsonObject, own, type Json } from '../../../../../base/json';
import { shorten } from '../../../../../base/wording';
import type { Reply } from '../../../../../models/call';
import { findJson } from '../../../../../models/text/scan';
import type { Insight } from '../../../../../run/candidate';
import type { Insights } from '../../../events';
import type { Agenda } from '../agenda';
import { idsIn, type NOTE_KEYS } from './candidates';

interface Diagnosis {
  readonly id: number | undefined;
  readonly text: string;
}

const PROSE_LENGTH = 2500;
const DIAGNOSIS_LENGTH = 700;

/** The insights in a reply, as far as they were asked for. It is undefined if the reply holds none of them. */
export function readInsights(
  { text }: Pick<Reply, 'text'>,
  { failures: asked, guideExamples, performance: analyses }: Agenda,
): Insights | undefined {
  const failures = diagnosesFor(
    asked.map(({ id }) => id),
    itemsUnder('diagnoses', text),
  );
  const guide = guideExamples.length > 0 ? asPoints(itemsUnder('guide', text)) : null;
  const performance = analyses ? asPoints(itemsUnder('insights', text)) : null;
  return failures.length > 0 || guide || performance ? { failures, guide, performance } : undefined;
}

/** A small model may answer with the "…" of the format, which says nothing. */
export function inWords(text: string | null): string | null {
  return text !== null && /[\p{L}\d]/u.test(text) ? text : null;
}

/** The complete items under a key of the reply, if it has the key. A single value counts as a list of one. */
export function itemsUnder(key: (typeof NOTE_KEYS)[number], text: string): readonly Json[] | undefined {
  // A config may have a parameter of this name, so the search does not look inside an object with candidates.
  const found = findJson(text, (value) => isJsonObject(value) && (key in value || 'candidates' in value));
  return found
    .flatMap(({ value, open }) => {
      const given = isJsonObject(value) ? own(value, key) : undefined;
      return given === undefined || given === null
        ? []
        : [(isJsonList(given) ? given : [given]).filter((item) => !open.has(item))];
    })
    .at(-1);
}

function asPoints(items: readonly Json[] = []): Insight | null {
  const points = items.flatMap((item) => (typeof item === 'string' ? (inWords(item.trim()) ?? []) : []));
  const lines = new Set(points.map((point) => point.replace(/^(- )?/, '- ')));
  return lines.size > 0 ? { text: shorten([...lines].join('\n'), PROSE_LENGTH), source: 'model' } : null;
}

/**
 * Pairs each failure with its diagnosis: by id if each names a different one, and otherwise by order. A failure that
 * gets none shares the last.
 */
function diagnosesFor(ids: readonly number[], items: readonly Json[] = []): Insights['failures'] {
  const diagnoses = items.flatMap(diagnosesIn);
  const named = diagnoses.flatMap(({ id }) => (id !== undefined && ids.includes(id) ? [id] : []));
  const byId = new Set(named).size === Math.min(diagnoses.length, ids.length);
  const texts = ids.map((id, index) => {
    const diagnosis = byId ? diagnoses.find((each) => each.id === id) : diagnoses[index];
    return inWords(shorten(diagnosis?.text.trim() ?? '', DIAGNOSIS_LENGTH));
  });
  const last = texts.findLast((text) => text);
  return ids.flatMap((candidate, index): Insights['failures'] => {
    const text = texts[index];
    if (text) return [{ candidate, insight: { text, source: 'model' } }];
    return last ? [{ candidate, insight: { text: last, source: 'model', shared: true } }] : [];
  });
}

function diagnosesIn(item: Json): Diagnosis[] {
  if (typeof item === 'string') return [{ id: undefined, text: item }];
  if (!isJsonObject(item)) return [];
  const text = ['diagnosis', 'insight', 'text']
    .map((key) => own(item, key))
    .find((value) => typeof value === 'string');
  if (text !== undefined) return [{ id: idsIn(own(item, 'id'))[0], text }];
  // Some models use the candidates' numbers as keys.
  return Object.entries(item).flatMap(([key, value]) =>
    typeof value === 'string' ? idsIn(key).map((id) => ({ id, text: value })) : [],
  );
}
