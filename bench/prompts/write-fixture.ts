// npx tsx bench/prompts/write-fixture.ts PYTHON: writes the tests' result of the real gepa package.
import { writeFileSync } from 'node:fs';
import { startGepa } from './gepa';
import { TASKS } from './tasks';

const gepa = startGepa(process.argv[2] ?? 'python3');
const task = {
  ...TASKS.find(({ name }) => name === 'pipeline')!,
  rows: { train: 12, validation: 6, test: 0 },
};
writeFileSync(
  'src/formats/prompt/fixtures/gepa.json',
  (await gepa.run(task, 1, { max_metric_calls: 100, use_merge: true })).json,
);
gepa.close();
