import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { canonicalKey, type Json } from '../../base/json';
import type { Problem } from '../../problem/schema';
import { asEvaluated } from '../evaluator';

/**
 * A hash of what must agree between a run and a worker before the worker may measure for it. Paths, descriptions,
 * units, defaults, `concurrency`, `repeats` and `noisy` may differ.
 */
export function fingerprintOf(whole: Problem): string {
  const { name, parameters, constraints, objectives, evaluator, steps } = asEvaluated(whole);
  const local = {
    directory: undefined,
    file: undefined,
    concurrency: undefined,
    repeats: undefined,
    noisy: undefined,
  };
  const bare = (part: object): object => ({
    ...part,
    description: undefined,
    unit: undefined,
    default: undefined,
  });
  const space = Object.fromEntries(
    Object.entries(parameters).map(([key, parameter]) => [key, bare(parameter)]),
  );
  // A checkout on Windows may have other line ends.
  const text = JSON.stringify([
    name,
    space,
    constraints,
    objectives.map(bare),
    { ...evaluator, ...local },
    ...(steps ? [steps] : []),
  ]).replaceAll('\\r\\n', '\\n');
  return bytesToHex(sha256(new TextEncoder().encode(canonicalKey(JSON.parse(text) as Json)))).slice(0, 32);
}
