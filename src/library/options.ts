import type { z } from 'zod';
import { decodeText } from '../base/encoding';
import { isRecord, own, type Raw } from '../base/json';
import { counted, listOf, nearest, quote } from '../base/wording';
import { fingerprintOf } from '../evaluators/queue/fingerprint';
import { describeFault, withCodeSources } from '../formats/documents/problem-file';
import { addressFault, CHAT, PROVIDER_NAMES_WITH_CHAT, PROVIDERS } from '../models/connection';
import type { Model } from '../models/model';
import { describeIssue, faultsOf, type Fault } from '../problem/checking/faults';
import { parseProblem } from '../problem/checking/parse';
import { kindOf, type EvaluatorSpec } from '../problem/evaluators/kinds';
import type { Parameter } from '../problem/parameters/table';
import type { Problem } from '../problem/schema';
import { usesModel } from '../run/settings/proposers';
import { settingsSchema, type Settings } from '../run/settings/settings';
import { SETTINGS } from '../run/settings/table';
import type { RunEvent } from '../searches/events';
import { searchKindOf } from '../searches/table';
import type * as Api from './api';
import { readFromDisk } from './prompt/read-file';
import { savedRun } from './saved-log';
import { SETTING_OPTIONS } from './setting-options';

type Given = Omit<Api.SearchOptions, 'onCandidate' | 'onGeneration' | 'trials'>;

const KNOWN = [
  ...SETTING_OPTIONS,
  'model',
  'signal',
  'save',
  'resume',
  'revise',
  'trials',
  'onCandidate',
  'onGeneration',
  'onEvent',
];

/** The settings that the options name. Throws for an unknown or a bad one. */
export function settingsIn(options: Given, known: readonly string[] = KNOWN): Partial<Settings> {
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw new TypeError(`${quote(unknown)} is no option. Did you mean ${quote(nearest(unknown, known))}?`);
  const named = Object.fromEntries(
    SETTING_OPTIONS.flatMap((name) => (options[name] === undefined ? [] : [[name, options[name]]])),
  );
  checkOptions(settingsSchema, { seed: 0, ...named });
  return options.model ? { ...named, chat: options.model.provider === CHAT } : named;
}

/** Throws an error that names each option that the schema refuses. */
export function checkOptions(schema: z.ZodType, options: object): void {
  const { error } = schema.safeParse(options, { error: describeIssue });
  if (error)
    throw new TypeError(
      faultsOf(error)
        .map((fault) => `options.${describeFault(fault)}`)
        .join('\n'),
    );
}

export async function modelIn({ model }: Given, option = 'model'): Promise<Model | undefined> {
  if (!model) return undefined;
  if (model.provider === CHAT) {
    if (typeof model.ask === 'function') return undefined;
    throw new TypeError("options.model.ask must be a function that brings back the chat's reply to a text.");
  }
  const { provider, baseUrl = own(PROVIDERS, provider)?.baseUrl ?? '', key = '' } = model;
  if (!Object.hasOwn(PROVIDERS, provider))
    throw new TypeError(`options.${option}.provider must be one of ${listOf(PROVIDER_NAMES_WITH_CHAT)}.`);
  const fault = addressFault(baseUrl);
  if (fault) throw new TypeError(`options.${option}.baseUrl: ${fault}`);
  return (await import('../models/create-model')).createModel({ provider, baseUrl, key, model: model.model });
}

/** The problem with a stand-in for its evaluator, which keeps what the caller said about noise. */
export function problemIn(given: unknown, standIn: EvaluatorSpec): Problem {
  if (searchKindOf(given) === 'prompt') throw new TypeError('A prompt problem runs only in optimize.');
  const noisy = isRecord(given) && isRecord(given.evaluator) ? given.evaluator.noisy : undefined;
  const evaluator = { ...standIn, ...(noisy !== undefined && { noisy }) };
  const readFile = (path: string): string => decodeText(readFromDisk(path, 'Give its text as "source"'));
  const filled = isRecord(given) && withCodeSources(JSON.parse(JSON.stringify(given)) as Raw, { readFile });
  if (filled && filled.faults.length > 0) throw problemError(filled.faults);
  const { problem, errors } = parseProblem(filled ? { ...filled.value, evaluator } : given);
  if (!problem) throw problemError(errors);
  return problem;
}

export function problemError(errors: readonly Fault[]): TypeError {
  return new TypeError(
    `The problem has ${counted(errors.length, 'error')}:\n${errors.map(describeFault).join('\n')}`,
  );
}

/** The events of a saved run. Throws if it is a run of another problem. */
export function eventsIn(text: string, problem: Problem, revising: boolean): readonly RunEvent[] {
  const { events, state } = savedRun(text);
  const sameKind = kindOf(state.problem.evaluator) === kindOf(problem.evaluator);
  if (sameKind && revising) return events;
  if (
    !sameKind ||
    fingerprintOf({ ...state.problem, evaluator: problem.evaluator }) !== fingerprintOf(problem)
  )
    throw new Error(
      `options.resume is a run with another name, other parameters, constraints or objectives, or another way of measuring.${sameKind ? ' To carry its results over to this problem, set options.revise.' : ''}`,
    );
  const saved = state.problem.evaluator.noisy;
  if ((problem.evaluator.noisy ?? saved) !== saved)
    throw new Error(`evaluator.noisy must be that of the saved run, ${quote(saved)}, or be left out.`);
  return events;
}

/** What the options change in a saved run. They mean what they would for a new one. */
export function changesTo(saved: Settings, given: Partial<Settings>, hasModel: boolean): Partial<Settings> {
  const fixed = SETTING_OPTIONS.find(
    (name) => SETTINGS[name].fixed && (given[name] ?? saved[name]) !== saved[name],
  );
  if (fixed)
    throw new Error(
      `options.${fixed} must be that of the saved run, ${quote(saved[fixed])}, or be left out.`,
    );
  return {
    ...(hasModel && !usesModel(saved.proposer) && { proposer: 'hybrid' }),
    ...(given.budget !== undefined && { generations: null }),
    ...given,
  };
}

/** This stops compiling when a type of parameter is missing from the library's declarations. */
export type DeclaredParameter<Each extends Api.Parameter = Parameter> = Each;
