import { asText, canonicalKey, own } from '../../../base/json';
import { counted } from '../../../base/wording';
import type { Config } from '../../../problem/schema';
import { placeholdersIn } from '../../../problem/template';
import type { Author, Failure } from '../../../run/candidate';
import type { Recordable } from '../../../run/log/events';
import type { PromptContext } from '../context';
import type { PromptEvent } from '../events';
import { EXAMPLES, inputsOf, lengthOf, withoutExamples } from '../problem/problem';
import type { Plan } from '../state/records';
import {
  configOf,
  onlyPicksExamples,
  promptById,
  rowById,
  SEED,
  type Iteration,
  type PromptRun,
} from '../state/state';

const AUTHORS: Readonly<Record<Plan['kind'], Author>> = {
  seed: 'seed',
  reflection: 'model-offspring',
  crossover: 'model-offspring',
  merge: 'merge',
  edit: 'user',
  import: 'import',
};

export interface Child {
  readonly config: Config;
  /** The ids of its examples. Without them, it has those of the parent from which it took their text. */
  readonly examples?: string[];
}

/** Checks, without a metric call, whether a child is new and valid, and whether it copies training rows. */
export async function admissionEvent(
  context: PromptContext,
  iteration: Iteration,
  { config, examples }: Child,
): Promise<Recordable<PromptEvent>> {
  const { state, evolution, evaluator, signal } = context;
  const { index: generation, kind, parents } = iteration;
  const picksExamples = onlyPicksExamples(evolution.problem, iteration);
  const twin = state.seen.get(canonicalKey(config));
  // A text that lost on a few rows may win on others, and the user may want any text validated in full.
  const secondChance = kind === 'edit' || (twin && promptById(evolution, twin).standing === 'rejected');
  if (twin && !secondChance) {
    const message = parents.includes(twin)
      ? picksExamples
        ? 'No other training row can be added as an example.'
        : 'The text came back unchanged.'
      : `The text is that of candidate ${twin}.`;
    return { type: 'iteration-skipped', generation, skip: { reason: 'repeat', message } };
  }
  const message = faultIn(context, iteration, config);
  let refusal: Failure | undefined;
  if (message) refusal = { phase: 'validate', message };
  else if (kind !== 'seed' && evolution.problem.evaluator)
    refusal = (await evaluator.inspect?.(config, signal))?.failure;
  return {
    type: 'prompt-proposed',
    ...{
      generation,
      candidate: state.candidates.length + 1,
      config,
      author: picksExamples ? 'builtin' : AUTHORS[kind],
    },
    ...(evolution.problem.examples && {
      examples: examples ?? inheritedExamples(context, iteration, config),
    }),
    copied: copiedRows(context, iteration, config),
    refusal: refusal ?? null,
  };
}

function inheritedExamples(
  { state, evolution }: PromptRun,
  { parents }: Iteration,
  config: Config,
): string[] {
  const giver = parents.find((id) => own(configOf(state, id), EXAMPLES) === own(config, EXAMPLES));
  return giver === undefined ? [] : [...promptById(evolution, giver).examples];
}

function faultIn(run: PromptRun, { kind, parents }: Iteration, config: Config): string | null {
  const { state, evolution } = run;
  const { maxLength = Infinity } = evolution.problem;
  if (lengthOf(config) > maxLength)
    return `it has ${counted(lengthOf(config), 'character')}, and the cap is ${maxLength}`;
  if (kind !== 'reflection' && kind !== 'crossover') return null;
  for (const [name, text] of Object.entries(withoutExamples(evolution.problem, config))) {
    const kept = placeholdersIn(text);
    const old = asText(own(configOf(state, parents[0] ?? SEED), name) ?? '');
    const lost = placeholdersIn(old).find((one) => !kept.includes(one));
    if (lost !== undefined) return `${name} has lost the placeholder {{${lost}}}`;
  }
  return null;
}

/** A text copies an input if it holds all of it or a `stretch` of it. Inputs under `least` characters are likely labels. */
const COPY = { least: 20, stretch: 60 };

/** The rows that a child copies, among those that its model was shown and those that its parents had copied. */
function copiedRows({ evolution }: PromptRun, { kind, rows, parents }: Iteration, config: Config): string[] {
  const { problem } = evolution;
  const plain = (text: string): string => text.toLowerCase().replace(/\s+/g, ' ').trim();
  const textOf = (texts: Config): string => plain(Object.values(withoutExamples(problem, texts)).join('\n'));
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
