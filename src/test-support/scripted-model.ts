import { isJson, isJsonObject, type JsonObject } from '../base/json';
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

/** The keys that a call asks for, in their order. */
export function keysAsked({ prompt }: Request): string[] {
  const reply = prompt.slice(prompt.lastIndexOf('## Your reply'));
  return Array.from(reply.matchAll(/^- "(\w+)"/gm), ([, key = '']) => key);
}

/** The ids of the failures that a call asks to have diagnosed. */
export function failuresAsked(request: Request): number[] {
  return (/"diagnoses" for the ids (.*)/.exec(taskOf(request))?.[1]?.split(', ') ?? []).map(Number);
}

/** The ids of the rows in a prompt's table of results. */
export function rowsIn({ prompt }: Request): number[] {
  return Array.from(prompt.matchAll(/^(\d+) \| /gm), ([, id]) => Number(id));
}

/** The candidates that a prompt lists, in the section whose heading starts so, or else anywhere. */
export function shownIn({ prompt }: Request, heading?: string): Shown[] {
  const text = heading ? (prompt.split('\n## ').find((part) => part.startsWith(heading)) ?? '') : prompt;
  return Array.from(text.matchAll(/^Candidate (\d+): (\{.*\})$/gm)).flatMap(([, id, json = '']) => {
    const config: unknown = JSON.parse(json);
    return isJson(config) && isJsonObject(config) ? [{ id: Number(id), config }] : [];
  });
}

/** How many candidates a call asks for. */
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
    const propose = () => proposal(problem, request, habits, random);
    return JSON.stringify({
      ...scriptedNotes(request),
      candidates: Array.from({ length: countAsked(request) }, propose),
    });
  };
}

/** The insights that a call asks for. */
export function scriptedNotes(request: Request): JsonObject {
  // Makes each text its prompt's own, so that a test can follow it into later prompts.
  const mark = Math.floor(randomFrom(request.prompt, 'mark')() * 0x1000000).toString(16);
  const notes = {
    diagnoses: failuresAsked(request).map((id) => ({
      id,
      diagnosis: `Scripted diagnosis of candidate ${id}: a value went past its limit.`,
    })),
    guide: [`Scripted guide ${mark}: keep every value within its range.`, 'Stay near the front.'],
    insights: [`Scripted insight ${mark}: the objectives pull against each other.`, 'Try the gaps next.'],
  };
  return Object.fromEntries(Object.entries(notes).filter(([key]) => keysAsked(request).includes(key)));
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

/** A reply's edit of code. */
export function editOf(search: string, replace: string): string {
  return `<<<<<<< SEARCH\n${search}\n=======\n${replace}\n>>>>>>> REPLACE\n`;
}
