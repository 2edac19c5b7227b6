// npx tsx bench/prompts/compare.ts [--python PATH] [--seeds N] [--first-seed N] [--budget TIMES_V]
import { parseArgs } from 'node:util';
import { mean } from '../../src/numeric/paired';
import { median } from '../../src/numeric/statistics';
import type { RunState } from '../../src/run/state/state';
import { componentsIn } from '../../src/searches/prompt/problem/problem';
import { DEFAULT_EVOLUTION } from '../../src/searches/prompt/settings';
import { evolutionOf } from '../../src/searches/prompt/state/state';
import { startGepa } from './gepa';
import { evolved } from './ours';
import { TASKS, trueScore, type ScriptedTask } from './tasks';

const { values: flags } = parseArgs({
  options: {
    python: { type: 'string', default: 'python3' },
    seeds: { type: 'string', default: '20' },
    'first-seed': { type: 'string', default: '1' },
    budget: { type: 'string', default: '20' },
  },
});
const seeds = Array.from({ length: Number(flags.seeds) }, (_, index) => Number(flags['first-seed']) + index);

type Curve = readonly { readonly calls: number; readonly score: number }[];

/** The true score of the candidate that the tool would hand out, at each change of it. */
function curveOf(task: ScriptedTask, state: RunState): Curve {
  const { candidates } = state;
  const { iterations } = evolutionOf(state);
  return iterations
    .filter(({ best }, index, all) => best !== all[index - 1]?.best)
    .map(({ best, spent }) => ({
      calls: spent,
      score: trueScore(task, componentsIn(candidates[best! - 1]!.config)),
    }));
}

const gepa = startGepa(flags.python);
console.log(
  "| task | tool | true score to reach | metric calls | of GEPA's | final true score |\n| --- | --- | --- | --- | --- | --- |",
);
for (const task of TASKS) {
  const budget = Number(flags.budget) * task.rows.validation;
  const tools: Record<string, (seed: number) => Promise<RunState>> = {
    GEPA: async (seed) => (await gepa.run(task, seed, { max_metric_calls: budget })).state,
    ...(Object.keys(task.components).length > 1 && {
      'GEPA with merge': async (seed) =>
        (await gepa.run(task, seed, { max_metric_calls: budget, use_merge: true })).state,
    }),
    'no lookahead': (seed) =>
      evolved(task, seed, { budget, evolution: { ...DEFAULT_EVOLUTION, lookahead: false } }),
    Paretoscope: (seed) => evolved(task, seed, { budget }),
  };
  let [level, reference] = [NaN, NaN];
  for (const [tool, run] of Object.entries(tools)) {
    const curves: Curve[] = [];
    for (const seed of seeds) curves.push(curveOf(task, await run(seed)));
    const finals = curves.map((curve) => curve.at(-1)!.score);
    const start = curves[0]![0]!.score;
    if (tool === 'GEPA') level = start + 0.9 * (median(finals) - start);
    const calls = median(curves.map((curve) => curve.find(({ score }) => score >= level)?.calls ?? Infinity));
    if (tool === 'GEPA') reference = calls;
    console.log(
      `| ${task.name} | ${tool} | ${level.toFixed(3)} | ${calls} | ${(calls / reference).toFixed(2)} | ${mean(finals).toFixed(3)} |`,
    );
  }
}
gepa.close();
