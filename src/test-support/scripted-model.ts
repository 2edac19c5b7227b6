import { isJson, isJsonObject } from '../base/json';
import { randomFrom, sample, type Random } from '../numeric/random';
import { withoutInactive } from '../problem/conditions';
import type { Config, Problem } from '../problem/schema';
import { randomConfig } from '../problem/space';
import type { ProviderRequest } from './provider-server';

type Request = Pick<ProviderRequest, 'prompt'>;

interface Shown {
  readonly id: number;
  readonly config: Config;
}

export interface Habits {
  /** The share of proposals with a value that its parameter does not take. */
  readonly invalid?: number;
  /** The share of proposals that repeat a candidate in the prompt. */
  readonly duplicates?: number;
}

/** Only the task is read, since a problem's description or an insight may hold any words. */
function taskOf({ prompt }: Request): string {
  return prompt.slice(prompt.lastIndexOf('## Your task'));
}

export function kindOf(request: Request): string {
  const task = taskOf(request);
  if (task.includes('key "insights"')) return 'failure-insights';
  if (task.includes('{"candidates"')) {
    if (task.includes('round 1)')) return task.includes('first candidate') ? 'initial' : 'offspring';
    return task.includes('Being valid comes first') ? 'initial-repair' : 'offspring-repair';
  }
  if (task.includes('constraint guide')) return 'constraint-guide';
  if (task.includes('performance insights')) return 'performance-insights';
  throw new Error(`No kind of call has this task: ${task.slice(0, 200)}`);
}

/** The candidates that a prompt lists, in the section whose heading starts so, or else anywhere. */
export function shownIn({ prompt }: Request, heading?: string): Shown[] {
  const text = heading ? (prompt.split('\n## ').find((part) => part.startsWith(heading)) ?? '') : prompt;
  return Array.from(text.matchAll(/^Candidate (\d+): (\{.*\})$/gm)).flatMap(([, id, json = '']) => {
    const config: unknown = JSON.parse(json);
    return isJson(config) && isJsonObject(config) ? [{ id: Number(id), config }] : [];
  });
}

/** How many candidates a proposal call asks for. */
export function countAsked(request: Request): number {
  return Number(/exactly (\d+) candidate/.exec(taskOf(request))?.[1]);
}

/** A `respond` for `startProvider`, for a problem with bounded parameters. Equal prompts get equal replies. */
export function scriptedModel(
  problem: Pick<Problem, 'parameters'>,
  habits: Habits = {},
): (request: Request) => string {
  return (request) => {
    const random = randomFrom(request.prompt);
    // Makes each text its prompt's own, so that a test can follow it into later prompts.
    const mark = Math.floor(random() * 0x1000000).toString(16);
    switch (kindOf(request)) {
      case 'failure-insights': {
        const insights = shownIn(request, 'Failed candidates').map(({ id }) => ({
          id,
          insight: `Scripted diagnosis of candidate ${id}: a value went past its limit.`,
        }));
        return JSON.stringify({ insights });
      }
      case 'constraint-guide':
        return JSON.stringify({
          points: [`Scripted guide ${mark}: keep every value within its range.`, 'Stay near the front.'],
        });
      case 'performance-insights':
        return JSON.stringify({
          points: [`Scripted insight ${mark}: the objectives pull against each other.`, 'Try the gaps next.'],
        });
      default: {
        const propose = () => proposal(problem, request, habits, random);
        return JSON.stringify({ candidates: Array.from({ length: countAsked(request) }, propose) });
      }
    }
  };
}

function proposal(
  { parameters }: Pick<Problem, 'parameters'>,
  request: Request,
  { invalid = 0.15, duplicates = 0.15 }: Habits,
  random: Random,
): { config: Config; reason: string; parents: number[] } {
  const chosen = sample(shownIn(request, 'The Pareto front'), 2, random);
  const parents = chosen.map(({ id }) => id);
  const fresh = randomConfig(parameters, random);
  const luck = random();
  if (luck < invalid) {
    const [[name, parameter] = []] = Object.entries(parameters).filter(([key]) => key in fresh);
    const past = 1 + Math.floor(random() * 1000);
    const value = parameter && 'high' in parameter ? parameter.high + past : `unheard-of-${past}`;
    return { config: { ...fresh, [name ?? '']: value }, reason: `Tries ${name} past its range.`, parents };
  }
  if (luck < invalid + duplicates && chosen[0]) {
    return { config: chosen[0].config, reason: `Tries candidate ${chosen[0].id} again.`, parents };
  }
  const inherited = chosen.flatMap(({ config }) => Object.entries(config).filter(() => random() < 0.25));
  return {
    config: withoutInactive(parameters, { ...fresh, ...Object.fromEntries(inherited) }),
    reason: parents.length > 0 ? `Varies candidate ${parents.join(' and ')}.` : 'Tries an untouched region.',
    parents,
  };
}
