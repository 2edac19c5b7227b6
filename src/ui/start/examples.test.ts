import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readProblem } from '../../formats/documents/problem-file';
import { freeFormParameters } from '../../problem/space';
import { EXAMPLES } from '../searches';

test('the start page lists every example file, as the file describes itself', () => {
  const files = readdirSync('public/examples')
    .filter((file) => file.endsWith('.yaml'))
    .map((file) => {
      const readData = (name) => readFileSync(`public/examples/${name}`, 'utf8');
      const { problem, warnings } = readProblem(readData(file), { readData });
      expect(warnings).toEqual([]);
      return {
        id: file.replace('.yaml', ''),
        name: problem.name,
        objectives: problem.objectives.map(({ name }) => name),
        simulated: problem.simulated ?? false,
        needsModel: freeFormParameters(problem.parameters).length > 0,
      };
    });
  expect(EXAMPLES.toSorted((a, b) => a.id.localeCompare(b.id))).toMatchObject(files);
});
