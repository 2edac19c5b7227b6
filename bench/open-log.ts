/**
 * Time and memory to open run logs: read the file, check it, fold it and compute the result.
 * Usage: npx tsx bench/open-log.ts [--sizes 1000,10000,100000] [--repeats 5] [--keep FOLDER]
 */
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { z } from 'zod';
import { resultOf } from '../src/analysis/result';
import type { Evaluator } from '../src/evaluators/evaluator';
import { readResult } from '../src/evaluators/result';
import { readLog } from '../src/formats/log/read';
import { median } from '../src/numeric/statistics';
import { problemSchema, type Config } from '../src/problem/schema';
import { settingsWith } from '../src/run/settings/settings';
import { Run } from '../src/searches/run';
import { FileLog } from '../src/storage/node/file-log';

const MB = 1024 * 1024;

function evaluate({ batch, memory, precision, workers, cache }: Config): object {
  const load = Number(batch) * Number(workers);
  if (load * Number(memory) > 4500) return { error: `out of memory at a load of ${load}` };
  const speed = (precision === 'int8' ? 1.5 : 1) * (cache ? 1.2 : 1) * Number(memory);
  return { latency: (20 + load / 8) / speed, throughput: Math.sqrt(load) * speed };
}

const PROBLEM = problemSchema.parse({
  name: 'log benchmark',
  simulated: true,
  parameters: {
    batch: { type: 'int', low: 1, high: 256 },
    memory: { type: 'float', low: 0.5, high: 0.95 },
    precision: { type: 'categorical', choices: ['fp16', 'int8'] },
    workers: { type: 'int', low: 1, high: 32 },
    cache: { type: 'bool' },
  },
  objectives: [
    { name: 'latency', goal: 'min', unit: 'ms' },
    { name: 'throughput', goal: 'max' },
  ],
  evaluator: { language: 'javascript', source: evaluate.toString() },
});

/** A real run with the random proposer. Its evaluator is called directly, which spares the sandbox's time. */
async function writeLog(path: string, budget: number): Promise<void> {
  rmSync(path, { force: true });
  const log = await FileLog.create(path);
  const evaluator: Evaluator = {
    start: () => Promise.resolve(),
    inspect: () => Promise.resolve({}),
    evaluate: ({ config }) => Promise.resolve(readResult(evaluate(config), PROBLEM.objectives)),
  };
  const settings = settingsWith({ proposer: 'random', seed: 1, budget, population: 100 });
  const run = await Run.create(PROBLEM, settings, { log });
  await run.start({ evaluator, checkConstraints: (configs) => Promise.resolve(configs.map(() => null)) });
  await log.close();
}

const costSchema = z.object({
  candidates: z.int(),
  ms: z.number(),
  cpuMs: z.number(),
  peakMb: z.number(),
  addedMb: z.number(),
});
type Cost = z.infer<typeof costSchema>;

function openLog(path: string): Cost {
  const before = { time: performance.now(), cpu: process.cpuUsage(), rss: process.memoryUsage.rss() };
  const { candidates } = resultOf(readLog(readFileSync(path)).state);
  const { user, system } = process.cpuUsage(before.cpu);
  const peak = process.resourceUsage().maxRSS * 1024;
  return {
    candidates: candidates.length,
    ms: performance.now() - before.time,
    cpuMs: (user + system) / 1000,
    peakMb: peak / MB,
    addedMb: (peak - before.rss) / MB,
  };
}

function openInFreshProcess(path: string): Cost {
  const args = [...process.execArgv, fileURLToPath(import.meta.url), '--open', path];
  return costSchema.parse(JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' })));
}

const { values: flags } = parseArgs({
  options: {
    sizes: { type: 'string', default: '1000,10000,100000' },
    repeats: { type: 'string', default: '5' },
    keep: { type: 'string' },
    open: { type: 'string' },
  },
});

if (flags.open) {
  console.log(JSON.stringify(openLog(flags.open)));
} else {
  const folder = flags.keep ?? mkdtempSync(join(tmpdir(), 'open-log-'));
  mkdirSync(folder, { recursive: true });
  console.log(
    `Medians of ${flags.repeats}. Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}\n`,
  );
  console.log(
    '| candidates | file (MB) | time (ms) | CPU time (ms) | peak memory (MB) | of it for the log (MB) |',
  );
  console.log('|---|---|---|---|---|---|');
  for (const size of flags.sizes.split(',').map(Number)) {
    const path = join(folder, `${size}.jsonl`);
    await writeLog(path, size);
    const costs = Array.from({ length: Number(flags.repeats) }, () => openInFreshProcess(path));
    const [candidates, ...figures] = costSchema
      .keyof()
      .options.map((field) => Math.round(median(costs.map((cost) => cost[field]))).toLocaleString('en-US'));
    console.log(`| ${[candidates, (statSync(path).size / MB).toFixed(1), ...figures].join(' | ')} |`);
  }
  if (!flags.keep) rmSync(folder, { recursive: true });
}
