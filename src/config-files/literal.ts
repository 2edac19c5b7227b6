import { isJsonList, isJsonObject, type Json } from '../base/json';
import type { ConfigKind } from './kind';

/** How a language spells the parts of a list or a mapping that differ from JSON's. */
interface Notation {
  readonly kind: ConfigKind;
  /** Undefined in a language that has no null. */
  readonly none?: string;
  /** What stands between a key and its value. */
  readonly colon: string;
}

/** Any value on one line, with its texts in the quotes that the first text in `old` has. */
export function literalOf(value: Json, old: string, { kind, none, colon }: Notation): string {
  const quote = /["']/.exec(old)?.[0] ?? '';
  const literal = (item: Json): string => {
    if (isJsonList(item)) return `[${item.map(literal).join(', ')}]`;
    if (isJsonObject(item)) {
      const pairs = Object.entries(item).map(([key, inner]) => literal(key) + colon + literal(inner));
      return `{${pairs.join(', ')}}`;
    }
    if (typeof item === 'string') return kind.quote(item, { text: '', quote });
    if (typeof item === 'number') return kind.number?.(String(item)) ?? String(item);
    if (item !== null) return kind.switches[item ? 0 : 1];
    if (none === undefined) throw new Error(`${kind.label} has no null`);
    return none;
  };
  return literal(value);
}
