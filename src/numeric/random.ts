import { log } from './elementary';

/** A stream of numbers in [0, 1). */
export type Random = () => number;

/** Hashes a random seed, and the labels that say what it is for, into 32 bits. */
export function deriveSeed(...labels: readonly (string | number)[]): number {
  const text = JSON.stringify(labels);
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = mix(hash ^ text.charCodeAt(index));
  return hash >>> 0;
}

/** Equal labels give equal streams, so a stream can be made again from the log alone. */
export function randomFrom(...labels: readonly (string | number)[]): Random {
  let counter = deriveSeed(...labels);
  const key = deriveSeed('key', ...labels);
  return () => {
    counter = (counter + 0x9e3779b9) | 0;
    return (mix(mix(counter) ^ key) >>> 0) / 0x100000000;
  };
}

function mix(value: number): number {
  const a = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const b = Math.imul(a ^ (a >>> 13), 0xc2b2ae35);
  return b ^ (b >>> 16);
}

/** A standard normal draw, by the polar method. */
export function normal(random: Random): number {
  for (;;) {
    const u = 2 * random() - 1;
    const v = 2 * random() - 1;
    const radius = u * u + v * v;
    if (radius > 0 && radius < 1) return u * Math.sqrt((-2 * log(radius)) / radius);
  }
}

/** Up to `count` of the items, without replacement, in random order. */
export function sample<Item>(items: readonly Item[], count: number, random: Random): Item[] {
  const pool = [...items];
  const size = Math.max(0, Math.min(count, pool.length));
  for (let index = 0; index < size; index++) {
    const other = index + Math.floor(random() * (pool.length - index));
    [pool[index], pool[other]] = [pool[other]!, pool[index]!];
  }
  return pool.slice(0, size);
}
