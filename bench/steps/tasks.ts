import { readFileSync } from 'node:fs';
import { randomFrom } from '../../src/numeric/random';
import { hypervolume } from '../../src/pareto/hypervolume';
import type { Point } from '../../src/pareto/dominance';

/** A grid of configs, with a learning curve and a size for each. The last parameter varies fastest. */
export interface Table {
  readonly grid: Readonly<Record<string, readonly number[]>>;
  readonly curves: readonly (readonly number[])[];
  readonly sizes: readonly number[];
}

export interface Task extends Table {
  readonly name: string;
  readonly objectives: 1 | 2;
  /** How far the results of these rows are from the best of the table, as a share of the way from a typical one. */
  regretOf(rows: readonly number[]): number;
}

export const STEPS = 27;

/** Curves that cross. The slower a config learns, the better it can end, and the slowest hardly move at first. */
function slowStarters(): Table {
  const levels = [0, 1, 2, 3, 4, 5];
  const grid = { pace: levels, width: levels, a: levels, b: levels };
  const rows = Array.from({ length: 6 ** 4 }, (_, row) =>
    [216, 36, 6, 1].map((place) => (Math.floor(row / place) % 6) / 5),
  );
  const curves = rows.map(([pace = 0, width = 0, a = 0, b = 0], row) => {
    const random = randomFrom('slow starters', row);
    const end = 0.1 + 0.2 * pace + 0.2 * (1 - width) ** 2 + (a - 0.6) ** 2 + 0.6 * (b - a / 3) ** 2;
    const [time, shape] = [2 + 12 * (1 - pace), 1 + 1.5 * (1 - pace)];
    return Array.from(
      { length: STEPS },
      (_, step) => end + (1.5 - end) * Math.exp(-(((step + 1) / time) ** shape)) + 0.02 * (random() - 0.5),
    );
  });
  return { grid, curves, sizes: rows.map(([, width = 0]) => 100 * 32 ** width) };
}

function taskOf(name: string, table: Table, objectives: 1 | 2): Task {
  const losses = table.curves.map((curve) => curve.at(-1)!);
  const typical = losses.toSorted((a, b) => a - b)[losses.length >> 1]!;
  const points = losses.map((loss, row): Point => [loss, Math.log2(table.sizes[row]!)]);
  const reference = [typical, Math.max(...points.map(([, size]) => size!)) + 1];
  const gainOf = (rows: readonly number[]): number =>
    objectives === 1
      ? Math.max(0, ...rows.map((row) => typical - losses[row]!))
      : hypervolume(
          rows.map((row) => points[row]!),
          reference,
        );
  const most = gainOf([...losses.keys()]);
  return {
    ...table,
    name: `${name}, ${objectives}`,
    objectives,
    regretOf: (rows) => 1 - gainOf(rows) / most,
  };
}

/** Each recorded table and the slow starters, with the loss alone and with the size as a second objective. */
export function tasksFrom(path: string): Task[] {
  const recorded = JSON.parse(readFileSync(path, 'utf8')) as Record<string, Table>;
  const tables = Object.entries({ ...recorded, 'slow starters': slowStarters() });
  return ([1, 2] as const).flatMap((objectives) =>
    tables.map(([name, table]) => taskOf(name, table, objectives)),
  );
}

export function rowOf({ grid }: Table, config: Readonly<Record<string, unknown>>): number {
  return Object.entries(grid).reduce(
    (row, [name, values]) => row * values.length + values.indexOf(Number(config[name])),
    0,
  );
}

/** A training that ran to its end, with the steps that the search had spent by then. */
export interface Finished {
  readonly row: number;
  readonly spent: number;
}
