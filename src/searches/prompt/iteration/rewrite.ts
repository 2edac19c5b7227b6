import { inParallel } from '../../../base/parallel';
import { shorten } from '../../../base/wording';
import type { Question } from '../../../engine/question';
import type { Config } from '../../../problem/schema';
import { failureOfCall, type PromptContext } from '../context';
import { componentsIn, inputsOf, lengthOf, scoreOf } from '../problem/problem';
import { crossoverQuestion, reflectionQuestion, type Commission, type Example } from '../reflection/prompts';
import { readRewrite } from '../reflection/reply';
import { configOf } from '../scoring/rows';
import type { Skip } from '../state/records';
import { idsOf, resultOn, rowById, SEED, type Evolution, type Iteration } from '../state/state';
import { rowsWon } from './merge';

const STRENGTHS_SHOWN = 2;

export function rewriteKey({ index }: Iteration, component: string): string {
  return `${index}/rewrite/${component}`;
}

/** Has the reflection model rewrite the iteration's components. If it fails at one, the others still count. */
export async function rewrite(
  context: PromptContext,
  iteration: Iteration,
): Promise<{ config: Config } | { skip: Skip }> {
  const { state } = context;
  const { parents, components } = iteration;
  const texts = new Map<string, string>();
  const faults = new Map<string, string>();
  await inParallel(
    components.map((component) => async () => {
      const answer = await context.ask(
        rewriteKey(iteration, component),
        questionFor(context, iteration, component),
      );
      const old = parents.map((id) => componentsIn(configOf(state, id))[component] ?? '');
      const read = answer.reply
        ? readRewrite(answer.reply, old)
        : { fault: shorten(failureOfCall(state, answer), 500) };
      if ('fault' in read) faults.set(component, read.fault);
      // Its ends are trimmed in the reading, which is no change.
      else texts.set(component, old.find((text) => text.trim() === read.text) ?? read.text);
    }),
    state.settings.callConcurrency,
  );
  if (texts.size === 0) return { skip: { reason: 'failed', message: faults.get(components[0] ?? '') ?? '' } };
  return { config: { ...configOf(state, parents[0] ?? SEED), ...Object.fromEntries(texts) } };
}

/** A crossover is shown training rows too, since a text that has seen validation rows would be flattered by them. */
function questionFor(
  { state, evolution }: PromptContext,
  { parents: [parent = SEED, other], rows, note }: Iteration,
  component: string,
): Question {
  const { problem } = evolution;
  const components = componentsIn(configOf(state, parent));
  const commission: Commission = {
    ...{ description: problem.description, components, component, note },
    lowerIsBetter: scoreOf(problem).goal === 'min',
    room:
      problem.maxLength === undefined
        ? null
        : problem.maxLength - lengthOf({ ...components, [component]: '' }),
  };
  if (other === undefined) return reflectionQuestion(commission, examplesOf(evolution, parent, rows));
  const strengths = (winner: number, loser: number): Example[] =>
    examplesOf(
      evolution,
      winner,
      rowsWon(evolution, winner, loser, idsOf(problem, 'train')).slice(0, STRENGTHS_SHOWN),
    );
  return crossoverQuestion(commission, componentsIn(configOf(state, other))[component] ?? '', [
    strengths(parent, other),
    strengths(other, parent),
  ]);
}

function examplesOf(evolution: Evolution, id: number, rows: readonly string[]): Example[] {
  const { problem } = evolution;
  return rows.flatMap((row) => {
    const result = resultOn(evolution, id, row);
    return result ? { inputs: inputsOf(problem, rowById(problem, row).fields), result } : [];
  });
}
