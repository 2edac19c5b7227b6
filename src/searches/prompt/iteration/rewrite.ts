import { inParallel } from '../../../base/parallel';
import { shorten } from '../../../base/wording';
import type { Question } from '../../../engine/question';
import type { Config } from '../../../problem/schema';
import { type PromptContext } from '../context';
import { componentsIn, inputsOf, lengthOf, namesExamples, scoreOf } from '../problem/problem';
import {
  crossoverQuestion,
  reflectionQuestion,
  type Example,
  type RewriteRequest,
} from '../reflection/prompts';
import { readRewrite } from '../reflection/reply';
import type { Skip } from '../state/records';
import { configOf, idsOf, resultOn, rowById, SEED, type Evolution, type Iteration } from '../state/state';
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
  const { parents } = iteration;
  const components = iteration.components.filter((name) => !namesExamples(context.evolution.problem, name));
  const texts = new Map<string, string>();
  const faults = new Map<string, string>();
  await inParallel(
    components.map((component) => async () => {
      const question = questionFor(context, iteration, component);
      const old = parents.map((id) => componentsIn(configOf(state, id))[component] ?? '');
      const answer = await context.ask(rewriteKey(iteration, component), question, (reply) => {
        const read = readRewrite(reply, old);
        return 'fault' in read ? read.fault : null;
      });
      const read = 'reply' in answer ? readRewrite(answer.reply, old) : { fault: shorten(answer.fault, 500) };
      if ('fault' in read) faults.set(component, read.fault);
      // Reading a reply trims it, so a text that differs from a parent's only in that way counts as unchanged.
      else texts.set(component, old.find((text) => text.trim() === read.text) ?? read.text);
    }),
    state.settings.callConcurrency,
  );
  if (texts.size === 0 && faults.size > 0)
    return { skip: { reason: 'failed', message: faults.get(components[0] ?? '') ?? '' } };
  return { config: { ...configOf(state, parents[0] ?? SEED), ...Object.fromEntries(texts) } };
}

/** The model is only ever shown training rows, since a text written from validation rows would score too well on them. */
function questionFor(
  { state, evolution }: PromptContext,
  { parents: [parent = SEED, other], rows, note }: Iteration,
  component: string,
): Question {
  const { problem } = evolution;
  const components = componentsIn(configOf(state, parent));
  const { description, maxLength } = problem;
  const lowerIsBetter = scoreOf(problem).goal === 'min';
  const room = maxLength === undefined ? null : maxLength - lengthOf({ ...components, [component]: '' });
  const request: RewriteRequest = { description, components, component, note, lowerIsBetter, room };
  if (other === undefined) return reflectionQuestion(request, examplesOf(evolution, parent, rows));
  const strengths = (winner: number, loser: number): Example[] => {
    const won = rowsWon(evolution, winner, loser, idsOf(problem, 'train'));
    return examplesOf(evolution, winner, won.slice(0, STRENGTHS_SHOWN));
  };
  return crossoverQuestion(request, componentsIn(configOf(state, other))[component] ?? '', [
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
