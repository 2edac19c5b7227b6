import { percentsAt, type Band, type Comparison } from '../../../analysis/comparison/curves';

const ROWS = 6;

/** The verdict, under the two curves at a few points. */
export function describeComparison({ budget, ours, theirs, headline, summary }: Comparison): string {
  const points = new Set(Array.from({ length: ROWS }, (_, row) => Math.ceil((budget * (row + 1)) / ROWS)));
  const cell = (band: Band, after: number): string => {
    const [median, low, high] = percentsAt(band, after);
    return `${median}% (${low} to ${high})`;
  };
  const rows = [
    ['evaluations', ours.name, theirs.name],
    ...[...points].map((after) => [String(after), cell(ours, after), cell(theirs, after)]),
  ];
  const table = rows.map((row) => row.map((text, column) => text.padStart(column === 0 ? 11 : 20)).join(''));
  return [
    `Share of the best run's hypervolume: the median, and the middle half of the runs`,
    ...table,
    '',
    `${headline}. ${summary}`,
  ].join('\n');
}
