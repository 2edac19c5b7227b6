import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { finished } from '../../test-support/runs';
import { exportCandidates } from '../export';
import { readTable } from '../table/read';
import { guessRoles } from './guess';

test('a CSV has a column for each metric, under a name of its own, and an import takes them as metrics', async () => {
  const { state } = await finished({
    settings: { proposer: 'random' },
    evaluate: ({ x, y }) => ({ latency: x, cost: y, power: 7, x: 1, author: 2, ...(x > 500 && { rare: 3 }) }),
  });
  const csv = exportCandidates(state, 'all', 'csv');
  const { data, meta } = Papa.parse(csv, { header: true, skipEmptyLines: true });
  expect(meta.fields.slice(-4)).toEqual(['power', 'metric_x', 'metric_author', 'rare']);
  expect(data).toMatchObject(
    state.candidates.map(({ config: { x } }) => ({
      ...{ x: String(x), author: 'random', power: '7', metric_x: '1', metric_author: '2' },
      rare: x > 500 ? '3' : '',
    })),
  );
  expect(guessRoles(readTable(csv), new Map()).roles.slice(-4)).toEqual(new Array(4).fill('metric'));
});

test('the last objective of an export is not taken for a parameter, whatever its name', async () => {
  const objectives = ['cost', 'sugar'].map((name) => ({ name, goal: 'min' }));
  const { state } = await finished({
    problem: { objectives },
    settings: { proposer: 'random' },
    evaluate: ({ x, y }) => ({ cost: x, sugar: y }),
  });
  const { roles } = guessRoles(readTable(exportCandidates(state, 'all', 'csv')), new Map());
  expect(roles.slice(1, 5)).toEqual(['parameter', 'parameter', 'min', 'objective']);
});
