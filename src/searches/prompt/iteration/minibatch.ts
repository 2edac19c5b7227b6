import { randomFrom, sample } from '../../../numeric/random';

const epochs = new WeakMap<readonly string[], { readonly key: string; readonly order: readonly string[] }>();

/** The rows of the nth draw. Each epoch goes through all the rows in an order of its own. */
export function minibatchOf(rows: readonly string[], size: number, seed: number, draw: number): string[] {
  const count = Math.min(size, rows.length);
  const inEpoch = Math.ceil(rows.length / count);
  const epoch = Math.floor(draw / inEpoch);
  const key = `${seed}/${epoch}`;
  const known = epochs.get(rows);
  const order =
    known?.key === key ? known.order : sample(rows, rows.length, randomFrom(seed, epoch, 'epoch'));
  epochs.set(rows, { key, order });
  const start = (draw % inEpoch) * count;
  return Array.from({ length: count }, (_, index) => order[(start + index) % order.length] ?? '');
}
