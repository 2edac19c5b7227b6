// npx tsx bench/prompts/honesty.ts [RUNS]: how often the verdict is "better", without a real gain and with one.
import { randomFrom } from '../../src/numeric/random';
import { evolutionOf } from '../../src/searches/prompt/state/state';
import { currentVerdict } from '../../src/searches/prompt/state/verdict';
import { evolved } from './ours';
import type { ScriptedTask } from './tasks';

/** Every text flips its own coin on each row. Any reflection adds `gain` to the seed's chance of one half. */
function coins(gain: number, test: number): ScriptedTask {
  return {
    name: 'coins',
    components: { system: 'Seed.' },
    rows: { train: 30, validation: 30, test },
    score: ({ system = '' }, row) => ({
      score: randomFrom(system, row)() < (system === 'Seed.' ? 0.5 : 0.5 + gain) ? 1 : 0,
      feedback: '',
    }),
    reflect: (_text, _hints, random) => `Text ${random()}.`,
  };
}

const runs = Number(process.argv[2] ?? 100);
for (const [gain, test] of [
  [0, 30],
  [0, 100],
  [0.2, 100],
] as const) {
  const counts = { better: 0, unclear: 0, worse: 0, 'beat the seed in validation': 0 };
  for (let seed = 1; seed <= runs; seed++) {
    const evolution = evolutionOf(await evolved(coins(gain, test), seed, { budget: 600 }));
    counts[currentVerdict(evolution)!.verdict] += 1;
    if (evolution.best !== 1) counts['beat the seed in validation'] += 1;
  }
  console.log(`gain ${gain}, ${test} test rows, ${runs} runs:`, counts);
}
