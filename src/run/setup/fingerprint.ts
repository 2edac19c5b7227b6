import { z } from 'zod';
import { own } from '../../base/json';
import { capitalised, counted } from '../../base/wording';
import { digestOf } from '../../models/digest';

/**
 * What measures a run, in parts. A part's name can be the subject of a sentence, such as "the file bench.py". Its
 * value is any text that changes when the part does, and is a hash wherever the part could hold a secret.
 */
export const fingerprintSchema = z.record(z.string(), z.string());
export type Fingerprint = Readonly<z.infer<typeof fingerprintSchema>>;

export interface ChangedPart {
  readonly name: string;
  readonly change: 'changed' | 'added' | 'removed';
}

const HASH_LENGTH = 16;
const PARTS_NAMED = 5;
const VERBS = { changed: 'has changed', added: 'is new', removed: 'is gone' };

/** A short hash of a text. Line ends don't count, since a checkout on Windows may have other ones. */
export function hashOf(text: string): string {
  return digestOf(text.replaceAll('\r\n', '\n')).sha256.slice(0, HASH_LENGTH);
}

export function changedParts(before: Fingerprint, after: Fingerprint): ChangedPart[] {
  return Object.keys({ ...before, ...after }).flatMap((name): ChangedPart[] => {
    const [old, now] = [own(before, name), own(after, name)];
    if (old === now) return [];
    return [{ name, change: old === undefined ? 'added' : now === undefined ? 'removed' : 'changed' }];
  });
}

/** One sentence, such as "The file bench.py has changed and the file data.csv is new." */
export function describeParts(parts: readonly ChangedPart[]): string {
  const clauses = parts.slice(0, PARTS_NAMED).map(({ name, change }) => `${name} ${VERBS[change]}`);
  const rest =
    parts.length > PARTS_NAMED ? ` (and ${counted(parts.length - PARTS_NAMED, 'more change')})` : '';
  return `${capitalised(new Intl.ListFormat('en-GB').format(clauses))}${rest}.`;
}
