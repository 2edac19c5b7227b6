import { evaluationsToReach, type Band } from '../src/analysis/comparison/curves';
import { mean } from '../src/numeric/paired';
import { median } from '../src/numeric/statistics';

export interface Entry {
  /** Shares of the best known hypervolume. */
  readonly band: Band;
  readonly isPeer: boolean;
  /** Null for a result that was read from a file. */
  readonly seconds: number | null;
}

export interface Standing {
  readonly problem: string;
  readonly entries: readonly Entry[];
}

export const geometricMean = (values: readonly number[]): number => Math.exp(mean(values.map(Math.log)));

function table(rows: readonly (readonly string[])[]): string {
  const widths = rows[0]!.map((_, column) => Math.max(3, ...rows.map((row) => row[column]!.length)));
  const line = (cells: readonly string[]): string =>
    `| ${cells.map((cell, column) => cell.padEnd(widths[column]!)).join(' | ')} |`;
  return [line(rows[0]!), line(widths.map((width) => '-'.repeat(width))), ...rows.slice(1).map(line)].join(
    '\n',
  );
}

/**
 * Markdown: each contender's regret, and how each of ours compares with the peers and with `builtin`. The best known
 * hypervolume is itself an estimate, so a regret below `leastRegret` counts as that.
 */
export function reportOf(standings: readonly Standing[], budget: number, leastRegret: number): string {
  const regretOf = ({ band }: Entry, after: number): number =>
    Math.max(leastRegret, 1 - band.median[after - 1]!);
  const checkpoints = [Math.ceil(budget / 2), budget];
  const names = [...new Set(standings.flatMap(({ entries }) => entries.map(({ band }) => band.name)))];
  const find = ({ entries }: Standing, name: string): Entry | undefined =>
    entries.find(({ band }) => band.name === name);
  const regrets = checkpoints.map((after) =>
    table([
      [`regret at ${after}`, ...names],
      ...standings.map((standing) => [
        standing.problem,
        ...names.map((name) => {
          const entry = find(standing, name);
          return entry ? regretOf(entry, after).toFixed(3) : '';
        }),
      ]),
    ]),
  );

  const early = Math.ceil(budget / 3);
  const measures: readonly (readonly [
    title: string,
    summary: 'geometric mean' | 'median',
    of: (own: Entry, standing: Standing) => number | undefined,
  ])[] = [
    ...checkpoints.map(
      (after) =>
        [
          `regret over the best peer's at ${after}`,
          'geometric mean',
          (own: Entry, { entries }: Standing) =>
            regretOf(own, after) /
              Math.min(...entries.filter(({ isPeer }) => isPeer).map((peer) => regretOf(peer, after))) ||
            undefined,
        ] as const,
    ),
    [
      "evaluations to reach TPE's end",
      'median',
      (own, standing) => {
        const tpe = find(standing, 'optuna tpe');
        return tpe && (evaluationsToReach(own.band, tpe.band.median.at(-1)!) ?? Infinity);
      },
    ],
    [
      "time over GPSampler's",
      'geometric mean',
      (own, standing) => own.seconds! / (find(standing, 'optuna gp')?.seconds ?? NaN) || undefined,
    ],
    ...[early, budget].map(
      (after) =>
        [
          `regret over builtin's at ${after}`,
          'geometric mean',
          (own: Entry, standing: Standing) => {
            const builtin = find(standing, 'builtin');
            return builtin && builtin !== own ? regretOf(own, after) / regretOf(builtin, after) : undefined;
          },
        ] as const,
    ),
    ['seconds a run', 'median', (own) => own.seconds ?? undefined],
  ];
  const shown = (value: number | undefined): string =>
    value === undefined
      ? ''
      : value === Infinity
        ? 'never'
        : String(Number(value.toPrecision(value < 10 ? 2 : 3)));
  const details = names
    .filter((name) => !name.startsWith('optuna '))
    .map((name) => {
      const columns = measures
        .map(([title, summary, of]) => ({
          title,
          summary,
          values: standings.map((standing) => of(find(standing, name)!, standing)),
        }))
        .filter(({ values }) => values.some((value) => value !== undefined));
      const overall = columns.map(
        ({ summary, values }) =>
          `${shown((summary === 'median' ? median : geometricMean)(values.filter((value) => value !== undefined)))} (${summary})`,
      );
      return table([
        [name, ...columns.map(({ title }) => title)],
        ...standings.map(({ problem }, row) => [problem, ...columns.map(({ values }) => shown(values[row]))]),
        ['all', ...overall],
      ]);
    });
  return [...regrets, ...details].join('\n\n');
}
