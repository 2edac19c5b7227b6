import { isJsonList, isJsonObject, own, type Json, type JsonObject } from '../../../../../base/json';
import { parseJson } from '../../../../../base/parse-json';
import { shorten } from '../../../../../base/wording';
import type { Reply } from '../../../../../models/call';
import { findJson, withoutThinking, type Found } from '../../../../../models/text/scan';
import type { Parameters } from '../../../../../problem/schema';
import type { Proposal } from '../../../../../run/candidate';

type Suggestion = Omit<Proposal, 'author'>;

/** The keys that a reply may have beside its candidates. Nothing under them is a config. */
export const NOTE_KEYS = ['diagnoses', 'guide', 'insights', 'beliefs'] as const;

/** Reads the candidates in a reply, in any of the shapes that models give them. Values are left as they came. */
export function readCandidates(
  { text, cutOff }: Pick<Reply, 'text' | 'cutOff'>,
  parameters: Parameters,
): { candidates: Suggestion[]; unreadable?: string } {
  const shapes = new Shapes(parameters);
  const found = findJson(text, (value) => shapes.listIn(value) !== undefined || shapes.isCandidate(value));
  // JSON that begins a line is preferred to JSON that is mentioned inside a sentence.
  const lists = found.filter(({ value }) => shapes.listIn(value)?.length);
  const loose = preferStandingAlone(found.filter(({ value }) => !shapes.listIn(value)));
  // The last list is the answer, and any before it a draft. Without a list, each object is a candidate.
  const answer = preferStandingAlone(lists).at(-1);
  const items = answer
    ? (shapes.listIn(answer.value) ?? []).filter((item) => !answer.open.has(item))
    : loose.filter(({ open }) => open.size === 0).map(({ value }) => value);
  const candidates = items.filter(isJsonObject).map((item) => shapes.suggestionFrom(item));
  if (candidates.length > 0) return { candidates };

  if (cutOff || found.some(({ open }) => open.size > 0)) {
    return { candidates, unreadable: 'The reply was cut off before its first candidate was complete.' };
  }
  if (withoutThinking(text) === '') return { candidates, unreadable: 'The reply was empty.' };
  return { candidates, unreadable: 'The reply held no JSON with candidates in it.' };
}

function preferStandingAlone(found: readonly Found[]): readonly Found[] {
  const alone = found.filter(({ standsAlone }) => standsAlone);
  return alone.length > 0 ? alone : found;
}

/** Tells candidates from other JSON by the problem's parameter names, which may themselves be `config` or `reason`. */
class Shapes {
  private readonly names: ReadonlySet<string>;

  constructor(parameters: Parameters) {
    this.names = new Set(Object.keys(parameters).map((name) => name.toLowerCase()));
  }

  isCandidate(value: Json): boolean {
    return isJsonObject(value) && (this.wrappedConfig(value) !== undefined || this.isConfig(value));
  }

  /** The list of candidates that the value is or holds. */
  listIn(value: Json): readonly Json[] | undefined {
    if (isJsonList(value)) return value.some((item) => this.isCandidate(item)) ? value : undefined;
    if (!isJsonObject(value)) return undefined;
    const named = own(value, 'candidates');
    if (isJsonList(named) && (!this.names.has('candidates') || this.listIn(named))) return named;
    if (this.isCandidate(value)) return undefined;
    const holdsNotes = NOTE_KEYS.some((key) => key in value);
    const others = Object.entries(value).flatMap(([key, inner]) =>
      NOTE_KEYS.some((note) => note === key) ? [] : [inner],
    );
    const list = others.find((inner): inner is readonly Json[] => isJsonList(inner) && !!this.listIn(inner));
    return list ?? (holdsNotes ? [] : undefined);
  }

  suggestionFrom(item: JsonObject): Suggestion {
    const wrapped = this.wrappedConfig(item);
    const isAside = (key: string): boolean =>
      ['reason', 'parents', 'id'].includes(key) && !this.names.has(key);
    const aside = (key: string): Json | undefined => (wrapped || isAside(key) ? own(item, key) : undefined);
    const reason = aside('reason');
    return {
      config: wrapped ?? Object.fromEntries(Object.entries(item).filter(([key]) => !isAside(key))),
      reason: typeof reason === 'string' && reason.trim() ? shorten(reason.trim(), 2000) : null,
      parents: idsIn(aside('parents')),
    };
  }

  private isConfig(value: JsonObject): boolean {
    return Object.keys(value).some((key) => this.names.has(key.trim().toLowerCase()));
  }

  private wrappedConfig(item: JsonObject): JsonObject | undefined {
    for (const key of ['config', 'configuration', 'parameters', 'params']) {
      const given = own(item, key);
      const inner = typeof given === 'string' ? parseJson(given) : given;
      if (isJsonObject(inner) && (this.isConfig(inner) || (key === 'config' && !this.names.has(key))))
        return inner;
    }
    return undefined;
  }
}

/** 3, "3", "#3" and "candidate 3" all name candidate 3, and "3, 4" names two. */
export function idsIn(value: Json | undefined): number[] {
  const items = typeof value === 'string' ? value.split(',') : [value];
  return (isJsonList(value) ? value : items).flatMap((item) => {
    const digits =
      typeof item === 'string' || typeof item === 'number'
        ? /^[^\d-]*(\d{1,9})$/.exec(String(item).trim())
        : null;
    return digits ? [Number(digits[1])] : [];
  });
}
