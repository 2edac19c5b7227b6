import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Digest } from './call';

export function digestOf(text: string): Digest {
  return { sha256: bytesToHex(sha256(utf8ToBytes(text))), length: text.length };
}
