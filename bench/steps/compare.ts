/**
 * Compares searches at equal numbers of steps, on recorded and on made-up learning curves.
 * Usage: npx tsx bench/steps/compare.ts curves.json PYTHON [SEEDS] [PART OF A NAME]
 * `record.py` writes the curves, and PYTHON must have Optuna.
 */
import { mean } from '../../src/numeric/paired';
import { deviationOf } from '../../src/numeric/student';
import { startPython } from '../python';
import { ours } from './ours';
import { STEPS, tasksFrom, type Finished, type Task } from './tasks';

/** The steps of 40 whole trainings. */
const BUDGET = 40 * STEPS;
/** The rule was tuned on other random seeds. */
const FIRST_SEED = 11;

const [path = 'curves.json', python = 'python3', seeds = '8', only = ''] = process.argv.slice(2);
const optuna = startPython<Finished[]>(python, new URL('optuna_peer.py', import.meta.url));

const SEARCHES: Record<string, (task: Task, seed: number) => Promise<Finished[]>> = {
  'stopping early': (task, seed) => ours(task, seed, BUDGET, true),
  'in full': (task, seed) => ours(task, seed, BUDGET, false),
  Optuna({ grid, curves, sizes, objectives }, seed) {
    optuna.send({ grid, curves, sizes, objectives, seed, budget: BUDGET });
    return optuna.receive();
  },
};

const regretsAfter = (task: Task, runs: readonly Finished[][], steps: number): number[] =>
  runs.map((run) => 100 * task.regretOf(run.filter(({ spent }) => spent <= steps).map(({ row }) => row)));

console.log(
  '| curves, objectives | search | 270 steps | 540 steps | 1,080 steps | steps to match "in full" |',
);
for (const task of tasksFrom(path).filter(({ name }) => name.includes(only))) {
  const results = new Map<string, Finished[][]>();
  for (const [name, search] of Object.entries(SEARCHES)) {
    const runs: Finished[][] = [];
    for (let seed = FIRST_SEED; seed < FIRST_SEED + Number(seeds); seed++)
      runs.push(await search(task, seed));
    results.set(name, runs);
  }
  const stepsToReach = (runs: Finished[][], regret: number): number | undefined =>
    Array.from({ length: BUDGET }, (_, index) => index + 1).find(
      (steps) => mean(regretsAfter(task, runs, steps)) <= regret + 1e-9,
    );
  const goal = mean(regretsAfter(task, results.get('in full') ?? [], BUDGET));
  for (const [name, runs] of results) {
    const cells = [BUDGET / 4, BUDGET / 2, BUDGET].map((steps) => {
      const regrets = regretsAfter(task, runs, steps);
      return `${mean(regrets).toFixed(1)} ± ${(deviationOf(regrets) / Math.sqrt(regrets.length)).toFixed(1)}`;
    });
    console.log(`| ${[task.name, name, ...cells, stepsToReach(runs, goal) ?? 'never'].join(' | ')} |`);
  }
}
optuna.close();
