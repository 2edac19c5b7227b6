import { isMap, isPair, isScalar, isSeq, visit, type Document, type Scalar } from 'yaml';
import { quote } from '../../base/wording';
import type { Fault } from '../../problem/checking/faults';
import { spellingDoubt } from '../table/notation/spelling';

/** The list's texts and numbers, as they are written. */
export function spellingsOf(items: readonly unknown[]): string[] {
  return items.flatMap((item) =>
    isScalar(item) && (isNumber(item) || typeof item.value === 'string') ? sourceOf(item) : [],
  );
}

export function keepAsText(node: unknown): void {
  if (isScalar(node) && isNumber(node))
    Object.assign(node, { value: sourceOf(node), type: 'QUOTE_DOUBLE', format: undefined });
}

const isNumber = (node: Scalar): boolean => typeof node.value === 'number' && !node.tag;
const sourceOf = (node: Scalar): string => node.source ?? String(node.value);

/**
 * Makes texts of a parameter's choices where two would be the same number, as in `[3.9, 3.10, 3.1]`, and of its
 * values elsewhere that are spelled like a text among its choices. Returns a warning for each list whose numbers
 * stay numbers although they look like versions or codes.
 */
export function keepSpelledChoices(document: Document): Fault[] {
  const parameters = document.get('parameters');
  const texts = new Map<string, Set<string>>();
  const warnings = (isMap(parameters) ? parameters.items : []).flatMap(({ key, value }): Fault[] => {
    if (!isScalar(key) || !isMap(value)) return [];
    const [name, listKey] = [String(key.value), value.has('items') ? 'items' : 'choices'];
    const list = value.get(listKey);
    if (!isSeq(list)) return [];
    const numbers = list.items.filter((item): item is Scalar => isScalar(item) && isNumber(item));
    const doubt = spellingDoubt(spellingsOf(numbers), name);
    const collides = new Set(numbers.map((item) => item.value)).size < new Set(spellingsOf(numbers)).size;
    if (doubt?.likely === 'text' && collides) numbers.forEach(keepAsText);
    const own = new Set(spellingsOf(list.items.filter((item) => isScalar(item) && !isNumber(item))));
    texts.set(name, own);
    keepListed(value.get('default', true), own);
    if (doubt?.likely !== 'text' || collides) return [];
    const example = quote(spellingsOf(numbers)[0]);
    return [
      {
        path: ['parameters', name, listKey],
        message: `are read as numbers, but ${doubt.reason}. To keep their spelling, write each in quotes, as ${example}`,
      },
    ];
  });
  if (texts.size > 0) {
    visit(document, (_, node) => {
      if (isPair(node) && isScalar(node.key)) keepListed(node.value, texts.get(String(node.key.value)));
    });
  }
  return warnings;
}

function keepListed(node: unknown, texts: ReadonlySet<string> | undefined): void {
  for (const item of isSeq(node) ? node.items : [node])
    if (isScalar(item) && texts?.has(sourceOf(item))) keepAsText(item);
}
