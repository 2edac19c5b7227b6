import { spawnSandbox } from '../src/cli/sandbox-host';
import { openEvaluator } from '../src/evaluators/open';
import { hypervolume } from '../src/pareto/hypervolume';
import { toPoint } from '../src/problem/objectives';
import type { Problem } from '../src/problem/schema';
import { memoryLog } from '../src/run/journal';
import { settingsWith, type ProposerName } from '../src/run/settings';
import { Run } from '../src/search/run';

export interface Plan {
  readonly proposer: ProposerName;
  readonly seeds: number;
  readonly firstSeed: number;
  readonly budget: number;
  /** Whether the search sees the reference point by which it is scored. */
  readonly keepReference: boolean;
}

export interface Score {
  /** The front's hypervolume, as a share of the best known. */
  readonly share: number;
  readonly seconds: number;
}

/** One run of the real engine for each seed, at the default settings. */
export async function measure(problem: Problem, plan: Plan): Promise<Score[]> {
  const { point, hypervolume: best } = problem.reference ?? {};
  if (!point || !best)
    throw new Error(`${problem.name} needs reference.point and reference.hypervolume to be scored.`);
  const reference = toPoint(problem.objectives, point);
  const shown: Problem = { ...problem, reference: plan.keepReference ? { point } : undefined };
  const { close, ...parts } = openEvaluator(shown, spawnSandbox);
  const scores: Score[] = [];
  try {
    for (let seed = plan.firstSeed; seed < plan.firstSeed + plan.seeds; seed++) {
      const started = performance.now();
      const settings = settingsWith({ proposer: plan.proposer, budget: plan.budget, seed });
      const run = await Run.create(shown, settings, { log: memoryLog() });
      const stop = await run.start(parts);
      if (stop.status === 'failed') throw new Error(`${problem.name}, seed ${seed}: ${stop.message}`);
      const seconds = (performance.now() - started) / 1000;
      const front = run.state.front.map((member) => member.point);
      scores.push({ share: hypervolume(front, reference) / best, seconds });
    }
  } finally {
    await close();
  }
  return scores;
}
