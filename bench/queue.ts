/**
 * The built program on a real queue server, with evaluations that sleep: throughput by the number of workers, and
 * a run whose workers, coordinator and server are killed at random moments.
 *
 *     npx tsx bench/queue.ts [throughput] [kills]
 */
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execaNode } from 'execa';
import { printed, startQueueServer } from '../e2e/support/queue';
import { readLog } from '../src/formats/log/read';
import { randomFrom } from '../src/numeric/random';

const folder = mkdtempSync(join(tmpdir(), 'queue-bench-'));
const server = await startQueueServer();
const env = { XDG_STATE_HOME: folder };
const BIN = resolve('dist/cli/main.js');

/** `seconds` is a shell expression in the parameter `$1`. */
function writeProblem(seconds: string): void {
  const script = `echo "$1 $2" >> "${folder}/begun"; sleep ${seconds}; echo "{\\"a\\": $(($1 + $2)), \\"b\\": $((1000 - $1 + $2))}"`;
  const range = { type: 'int', low: 0, high: 1000 };
  writeFileSync(join(folder, 'begun'), '');
  writeFileSync(
    join(folder, 'p.json'),
    JSON.stringify({
      parameters: { x: range, y: range },
      objectives: ['a', 'b'].map((name) => ({ name, goal: 'min' })),
      evaluator: {
        command: ['sh', '-c', script, 'sh', '{{x}}', '{{y}}'],
        directory: mkdtempSync(join(folder, 'empty-')),
      },
    }),
  );
}

interface Process {
  readonly ended: Promise<{ exitCode?: number }>;
  readonly kill: () => Promise<unknown>;
}

function start(words: string): Process & { readonly stderr: NodeJS.ReadableStream } {
  const child = execaNode(BIN, [...words.split(' '), '--queue', server.url], {
    cwd: folder,
    env,
    reject: false,
  });
  return { ended: child, stderr: child.stderr, kill: () => (child.kill('SIGKILL'), child) };
}

async function workers(count: number): Promise<Process[]> {
  const all = Array.from({ length: count }, () => start('worker p.json'));
  await Promise.all(all.map(({ stderr }) => printed(stderr, 'at a time')));
  return all;
}

/** Evaluations a second, from the start of the run to its stop. */
async function rate(budget: number, flags: string): Promise<number> {
  rmSync(join(folder, 'run.jsonl'), { force: true });
  await start(`run p.json --seed 1 --log run.jsonl --budget ${budget} ${flags}`).ended;
  const { state } = readLog(readFileSync(join(folder, 'run.jsonl')));
  if (state.evaluations !== budget || state.failed.length > 0) throw new Error(state.stop?.message);
  return (1000 * budget) / state.elapsedMs;
}

async function throughput(
  title: string,
  seconds: string,
  modes: readonly string[],
  alone: number | null,
): Promise<void> {
  writeProblem(seconds);
  const crew = await workers(1);
  const one = alone === null ? null : await rate(alone, '--proposer random');
  crew.push(...(await workers(15)));
  console.log(`\n${title}${one ? ` One worker: ${one.toFixed(2)} a second.` : ''}`);
  for (const flags of modes) {
    const many = await rate(160, flags);
    console.log(
      `| ${flags} | ${many.toFixed(1)} a second | ${one ? `${(many / one).toFixed(1)} times` : ''} |`,
    );
  }
  await Promise.all(crew.map(({ kill }) => kill()));
}

async function kills(flags: string): Promise<void> {
  const budget = 120;
  writeProblem('1');
  rmSync(join(folder, 'run.jsonl'), { force: true });
  const random = randomFrom('kills', flags);
  const crew = await workers(4);
  let run = start(`run p.json --seed 1 --log run.jsonl --budget ${budget} ${flags}`);
  const counts = { worker: 0, coordinator: 0, server: 0 };
  const goesOn = (): Promise<boolean> =>
    Promise.race([run.ended.then(() => false), sleep(2000 + 2000 * random(), true)]);
  for (let turn = 0; await goesOn(); turn++) {
    const victim = (['worker', 'coordinator', 'worker', 'server'] as const)[turn % 4]!;
    counts[victim] += 1;
    if (victim === 'server') {
      await server.restart();
    } else if (victim === 'coordinator') {
      await run.kill();
      run = start('resume run.jsonl');
      await printed(run.stderr, 'queue:').catch(() => undefined);
    } else {
      await crew.shift()!.kill();
      crew.push(...(await workers(1)));
    }
  }
  await Promise.all(crew.map(({ kill }) => kill()));
  const { state, events } = readLog(readFileSync(join(folder, 'run.jsonl')));
  const results = events.flatMap((event) => (event.type === 'evaluation-finished' ? event.candidate : []));
  const begun = readFileSync(join(folder, 'begun'), 'utf8').trim().split('\n').length;
  console.log(
    `\n${flags}: killed ${JSON.stringify(counts)}. ${state.candidates.length} candidates, ${results.length} results for ${new Set(results).size} of them, ${state.failed.length} failed, ${begun} begun, budget ${budget}.`,
  );
  if (results.length !== budget || new Set(results).size !== state.candidates.length) process.exitCode = 1;
}

const wanted = (part: string): boolean => process.argv.length === 2 || process.argv.includes(part);
try {
  if (wanted('throughput')) {
    await throughput(
      'Each takes 1 s.',
      '1',
      ['--proposer random --population 16', '--proposer random --async', '--min-batch 16', '--async'],
      12,
    );
    await throughput(
      'One in ten takes 5 s.',
      '$(($1 % 10 == 3 ? 5 : 1))',
      ['--proposer random --population 16', '--proposer random --async'],
      null,
    );
  }
  if (wanted('kills')) for (const flags of ['--proposer random', '--async']) await kills(flags);
} finally {
  await server.stop();
  rmSync(folder, { recursive: true });
}
