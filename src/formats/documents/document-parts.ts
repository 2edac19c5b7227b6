import { quote } from '../../base/wording';
import type { Fault, Path } from '../../problem/checking/faults';

export interface SyntaxFault {
  readonly offset: number;
  readonly message: string;
}

/** A JSON or YAML text that has been read, and remembers where its values stood. */
export interface ParsedDocument {
  readonly value: unknown;
  readonly faults: readonly SyntaxFault[];
  readonly warnings?: readonly Fault[];
  /** The offset of the value at the path, or of its closest ancestor that exists. */
  offsetOf(path: Path): number;
}

export function repeatedKey(key: unknown, offset: number): SyntaxFault {
  return { offset, message: `The key ${quote(key)} appears twice in one mapping.` };
}
