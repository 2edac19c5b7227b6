import { asText, canonicalKey, own } from '../../../base/json';
import { counted } from '../../../base/wording';
import type { Config } from '../../../problem/schema';
import { placeholdersIn } from '../../../problem/template';
import type { Author, Failure } from '../../../run/candidate';
import type { Recordable } from '../../../run/log/events';
import type { PromptContext, PromptRun } from '../context';
import type { PromptEvent } from '../events';
import { inputsOf, lengthOf } from '../problem/problem';
import { configOf } from '../scoring/rows';
import type { Plan } from '../state/records';
import { promptById, rowById, SEED, type Iteration } from '../state/state';

const AUTHORS: Readonly<Record<Plan['kind'], Author>> = {
  seed: 'seed',
  reflection: 'model-offspring',
  crossover: 'model-offspring',
  merge: 'merge',
  edit: 'user',
  import: 'import',
};

/** All that is free to learn about a child: whether it is new, sound and its own work. */
export async function admission(
  context: PromptContext,
  iteration: Iteration,
  config: Config,
): Promise<Recordable<PromptEvent>> {
  const { state, evolution, evaluator, signal } = context;
  const { index: generation, kind, parents } = iteration;
  const twin = state.seen.get(canonicalKey(config));
  // A text that lost on a few rows may win on others, and the user may want any text validated in full.
  const secondChance = kind === 'edit' || (twin && promptById(evolution, twin).standing === 'rejected');
  if (twin && !secondChance) {
    const message = parents.includes(twin)
      ? 'The text came back unchanged.'
      : `The text is that of candidate ${twin}.`;
    return { type: 'iteration-skipped', generation, skip: { reason: 'repeat', message } };
  }
  const message = faultIn(context, iteration, config);
  const inspects = kind !== 'seed' && !message && evolution.problem.evaluator;
  const refusal: Failure | undefined = message
    ? { phase: 'validate', message }
    : inspects
      ? (await evaluator.inspect?.(config, signal))?.failure
      : undefined;
  return {
    type: 'prompt-proposed',
    ...{ generation, candidate: state.candidates.length + 1, config, author: AUTHORS[kind] },
    copied: copiedRows(context, iteration, config),
    refusal: refusal ?? null,
  };
}

function faultIn(
  { state, evolution }: PromptRun,
  { kind, parents }: Iteration,
  config: Config,
): string | null {
  const { maxLength = Infinity } = evolution.problem;
  if (lengthOf(config) > maxLength)
    return `it has ${counted(lengthOf(config), 'character')}, and the cap is ${maxLength}`;
  if (kind !== 'reflection' && kind !== 'crossover') return null;
  for (const [name, text] of Object.entries(config)) {
    const kept = placeholdersIn(asText(text));
    const [lost] = placeholdersIn(asText(own(configOf(state, parents[0] ?? SEED), name) ?? '')).filter(
      (one) => !kept.includes(one),
    );
    if (lost !== undefined) return `${name} has lost the placeholder {{${lost}}}`;
  }
  return null;
}

/** A shorter input is more likely a label or a common phrase, and a longer stretch of one is no coincidence. */
const COPY = { least: 20, stretch: 60 };

/** Among the rows that its model was shown and those that its parents had copied. */
function copiedRows({ evolution }: PromptRun, { kind, rows, parents }: Iteration, config: Config): string[] {
  const { problem } = evolution;
  const plain = (text: string): string => text.toLowerCase().replace(/\s+/g, ' ').trim();
  const textOf = (texts: Config): string => plain(Object.values(texts).map(asText).join('\n'));
  const [text, seed] = [textOf(config), textOf(problem.components)];
  const suspects = new Set([
    ...parents.flatMap((id) => promptById(evolution, id).copied),
    ...(kind === 'reflection' ? rows : []),
  ]);
  return [...suspects].filter((row) =>
    Object.values(inputsOf(problem, rowById(problem, row).fields)).some((value) => {
      const input = plain(asText(value))
        .replace(/[.?!]$/, '')
        .slice(0, 12_000);
      const stretches = Array.from(
        { length: Math.ceil(Math.max(1, input.length - COPY.stretch + 1) / COPY.least) },
        (_, index) => input.slice(index * COPY.least, index * COPY.least + COPY.stretch),
      );
      return (
        input.length >= COPY.least &&
        stretches.some((stretch) => text.includes(stretch) && !seed.includes(stretch))
      );
    }),
  );
}
