import { isRecord, own } from '../base/json';
import { counted, listOf, nearest, quote } from '../base/wording';
import { fingerprintOf } from '../evaluators/queue/fingerprint';
import { describeFault } from '../formats/documents/problem-file';
import { readLog } from '../formats/log/read';
import { addressFault, CHAT, PROVIDER_NAMES_WITH_CHAT, PROVIDERS } from '../models/connection';
import type { Model } from '../models/model';
import { describeIssue, faultsOf } from '../problem/checking/faults';
import { parseProblem } from '../problem/checking/parse';
import { kindOf, type EvaluatorSpec } from '../problem/evaluators/kinds';
import type { Parameter } from '../problem/parameters/table';
import type { Problem } from '../problem/schema';
import { usesModel } from '../run/settings/proposers';
import { settingsSchema, type Settings } from '../run/settings/settings';
import { SETTINGS } from '../run/settings/table';
import type { RunEvent } from '../searches/events';
import type * as Api from './api';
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
export function settingsIn(options: Given): Partial<Settings> {
  const unknown = Object.keys(options).find((name) => !KNOWN.includes(name));
  if (unknown !== undefined)
    throw new TypeError(`${quote(unknown)} is no option. Did you mean ${quote(nearest(unknown, KNOWN))}?`);
  const named = Object.fromEntries(
    SETTING_OPTIONS.flatMap((name) => (options[name] === undefined ? [] : [[name, options[name]]])),
  );
  const { error } = settingsSchema.safeParse({ seed: 0, ...named }, { error: describeIssue });
  if (error)
    throw new TypeError(
      faultsOf(error)
        .map((fault) => `options.${describeFault(fault)}`)
        .join('\n'),
    );
  return options.model ? { ...named, chat: options.model.provider === CHAT } : named;
}

export async function modelIn({ model }: Given): Promise<Model | undefined> {
  if (!model) return undefined;
  if (model.provider === CHAT) {
    if (typeof model.ask === 'function') return undefined;
    throw new TypeError("options.model.ask must be a function that brings back the chat's reply to a text.");
  }
  const { provider, baseUrl = own(PROVIDERS, provider)?.baseUrl ?? '', key = '' } = model;
  if (!Object.hasOwn(PROVIDERS, provider))
    throw new TypeError(`options.model.provider must be one of ${listOf(PROVIDER_NAMES_WITH_CHAT)}.`);
  const fault = addressFault(baseUrl);
  if (fault) throw new TypeError(`options.model.baseUrl: ${fault}`);
  return (await import('../models/create-model')).createModel({ provider, baseUrl, key, model: model.model });
}

/** The problem with a stand-in for its evaluator, which keeps what the caller said about noise. */
export function problemIn(given: unknown, standIn: EvaluatorSpec): Problem {
  const noisy = isRecord(given) && isRecord(given.evaluator) ? given.evaluator.noisy : undefined;
  const evaluator = { ...standIn, ...(noisy !== undefined && { noisy }) };
  const { problem, errors } = parseProblem(
    isRecord(given) ? { ...(JSON.parse(JSON.stringify(given)) as object), evaluator } : given,
  );
  if (!problem)
    throw new TypeError(
      `The problem has ${counted(errors.length, 'error')}:\n${errors.map(describeFault).join('\n')}`,
    );
  return problem;
}

/** The events of a saved run. Throws if a line is damaged, because lines appended after it could not be read. */
export function eventsIn(text: string, problem: Problem, revising: boolean): readonly RunEvent[] {
  const { events, state, notice, damage } = readLog(new TextEncoder().encode(text));
  const fault = damage
    ? `Line ${damage.line} is damaged.`
    : (notice ?? (text.endsWith('\n') ? null : 'Its last line has no line break.'));
  if (fault)
    throw new Error(
      `options.resume can't be continued as it is. ${fault} Mend or remove that line and all after it.`,
    );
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
