import { expect, test } from 'vitest';
import { lineageOf } from './lineage';

const run = (...parents: number[][]) => parents.map((own, index) => ({ id: index + 1, parents: own }));

test('a child lies deeper than all of its parents, no two share a place, and a loner is left out', () => {
  const { nodes } = lineageOf(run([], [], [], [1], [1], [4, 2], [5]), 4, 100);
  expect(nodes.map(({ candidate, depth, row, inLine }) => [candidate.id, depth, row, inLine])).toEqual([
    [1, 0, 0, true],
    [2, 0, 1, false],
    [4, 1, 0, true],
    [5, 1, 1, false],
    [6, 2, 0, true],
    [7, 2, 1, false],
  ]);
});

test('a large run shows the nearest ancestors and descendants of one candidate', () => {
  const chain = run(...Array.from({ length: 1000 }, (_, index) => (index ? [index] : [])));
  const { nodes, omitted } = lineageOf(chain, 500, 6);
  expect([nodes.map(({ candidate }) => candidate.id), omitted]).toEqual([[498, 499, 500, 501, 502], 995]);
});
