import { counted, quote } from '../../../base/wording';
import type { Context } from '../../../engine/context';
import type { ScoringParts } from '../../../engine/search';
import { startEvaluator } from '../../../engine/setup';
import type { Effort } from '../../../models/call';
import { isCutByThinking } from '../../../models/thinking';
import { RunStop } from '../../../run/limits/stop';
import { settingsBehind } from '../../../run/settings/former';
import { changedParts, describeParts } from '../../../run/setup/fingerprint';
import type { Call } from '../../../run/state/calls';
import type { RunState } from '../../../run/state/state';
import type { PromptSettings } from '../settings';
import { evolutionOf } from '../state/state';
import { correctedScores } from './rescore';

/** What a run's scores depend on, beside its problem. A model is null if it takes no part in scoring. */
export interface Scoring {
  readonly taskModel: string | null;
  readonly judge: string | null;
  /** Null is the automatic cap. */
  readonly maxOutputTokens: number | null;
  /** Null is the model's own. */
  readonly temperature: number | null;
  /** Null is the model's own, or that the model takes no part. */
  readonly taskEffort: Effort | null;
  readonly judgeEffort: Effort | null;
}

/** How each part is named, what stands for its null, and how a person gives it back the value that it had. */
const PARTS: Readonly<
  Record<keyof Scoring, { name: string; unset: string; remedy: (old: string | null) => string }>
> = {
  taskModel: {
    name: 'the task model',
    unset: 'none',
    remedy: (old) => `make ${old} the task model (--task-model)`,
  },
  judge: {
    name: 'the judge',
    unset: 'none',
    remedy: (old) => `make ${old} the reflection model (--model), which is also the judge`,
  },
  maxOutputTokens: {
    name: 'the output cap',
    unset: 'automatic',
    remedy: (old) => (old ? `set the output cap to ${old}` : 'leave the output cap unset'),
  },
  temperature: {
    name: 'the temperature',
    unset: 'unset',
    remedy: (old) => (old ? `set the temperature to ${old}` : 'leave the temperature unset'),
  },
  taskEffort: {
    name: "the task model's effort",
    unset: 'unset',
    remedy: (old) => (old ? `set the task model's effort to ${old}` : "leave the task model's effort unset"),
  },
  judgeEffort: {
    name: "the judge's effort",
    unset: 'unset',
    remedy: (old) => (old ? `set the effort to ${old}` : 'leave the effort unset'),
  },
};

const LIST = new Intl.ListFormat('en-GB');
const NEW_RUN = 'export the best prompt and start a new run with it as the seed';

/** The start of the key of each call that scores a candidate on a row. */
export function rowKey(owner: number, rowNumber: number): string {
  return `${owner}/row ${rowNumber}`;
}

/** A reply that thinking has cut off gives no score, and neither does one that was asked for again. */
function scoringCalls({ calls, callsByKey }: RunState): Call[] {
  return calls.filter(
    ({ id, key, kind, reply }) =>
      reply &&
      (kind === 'task' || kind === 'judge') &&
      !(reply.cutOff && (isCutByThinking(reply) || callsByKey.get(key) !== id)),
  );
}

/**
 * The output caps that have proved too low for some call, and have cut no scored reply. A whole reply is the same under
 * a higher cap, so the run may leave such a cap for a higher one.
 */
function outgrownCaps(state: RunState): Set<number> {
  const capsThatCut = (calls: readonly Call[]): number[] =>
    calls.flatMap(({ id, reply }) =>
      reply?.cutOff ? (settingsBehind(state, 'calls', id).maxOutputTokens ?? []) : [],
    );
  const scored = new Set(capsThatCut(scoringCalls(state)));
  return new Set(capsThatCut(state.calls).filter((cap) => !scored.has(cap)));
}

function onTestRows(state: RunState, calls: readonly Call[]): Call[] {
  const { train, validation } = evolutionOf(state).problem.dataset;
  return calls.filter(({ key }) => Number(/\/row (\d+)/.exec(key)?.[1]) > train.length + validation.length);
}

function scoringBehind(state: RunState, { id, kind, model }: Call): Partial<Scoring> {
  const {
    maxOutputTokens,
    temperature,
    effort,
    taskEffort = null,
  }: PromptSettings = settingsBehind(state, 'calls', id);
  const scorer = kind === 'task' ? { taskModel: model, taskEffort } : { judge: model, judgeEffort: effort };
  return { ...scorer, maxOutputTokens, temperature };
}

/**
 * What scores the run, as its calls and settings show. Null until a model has taken part in a score. A log of version
 * 1 may show several. The one behind its test rows then counts, since verdicts reuse those, and otherwise the latest.
 */
export function scoringOf(state: RunState): Scoring | null {
  const calls = scoringCalls(state);
  const tests = onTestRows(state, calls);
  const deciding = tests.length > 0 ? tests : calls;
  const last = deciding.at(-1);
  if (!last) return null;
  const behind = (kind: string): Partial<Scoring> => {
    const isOfKind = (call: Call): boolean => call.kind === kind;
    const call = deciding.findLast(isOfKind) ?? calls.findLast(isOfKind);
    return call ? scoringBehind(state, call) : {};
  };
  const { taskModel = null, taskEffort = null } = behind('task');
  const { judge = null, judgeEffort = null } = behind('judge');
  const { maxOutputTokens, temperature } = settingsBehind(state, 'calls', last.id);
  return { taskModel, judge, maxOutputTokens, temperature, taskEffort, judgeEffort };
}

function differingParts(held: Scoring, other: Partial<Scoring>): (keyof Scoring)[] {
  const isUnused = (part: keyof Scoring): boolean =>
    (part.startsWith('task') && held.taskModel === null) || (part.startsWith('judge') && held.judge === null);
  return (Object.keys(PARTS) as (keyof Scoring)[]).filter(
    (part) => other[part] !== undefined && other[part] !== held[part] && !isUnused(part),
  );
}

/** Why the run can't score rows with these parts, or null if it can. A verdict would credit the prompt with their effect. */
export function objectionToScoring(
  state: RunState,
  { settings, model, taskModel }: ScoringParts,
): string | null {
  const held = scoringOf(state);
  if (!held) return null;
  const corrected = correctedScores(evolutionOf(state));
  const [first] = corrected;
  if (first)
    return `This version of Paretoscope would score ${counted(corrected.length, 'output')} of this run differently: one on row ${quote(first.row)} had ${first.was} and would get ${first.is}. New scores could not be compared with the old. To go on, ${NEW_RUN}.`;
  const outgrown = outgrownCaps(state);
  const changesBetween = (
    from: Partial<Scoring>,
    to: Partial<Scoring>,
    parts: (keyof Scoring)[],
  ): (keyof Scoring)[] => {
    const cap = from.maxOutputTokens ?? Infinity;
    const hasGrown = outgrown.has(cap) && (to.maxOutputTokens ?? Infinity) > cap;
    return parts.filter((part) => !(hasGrown && part === 'maxOutputTokens'));
  };
  const isMixed = onTestRows(state, scoringCalls(state))
    .map((call) => scoringBehind(state, call))
    .some((then) => changesBetween(then, held, differingParts(held, then)).length > 0);
  if (isMixed)
    return `This run's test rows were scored with different models or settings, so it can't give a fair verdict. To go on, ${NEW_RUN}.`;

  const { maxOutputTokens, temperature, effort, taskEffort = null }: PromptSettings = settings;
  const wanted = { taskModel, judge: model, maxOutputTokens, temperature, taskEffort, judgeEffort: effort };
  const changed = changesBetween(held, wanted, differingParts(held, wanted));
  if (changed.length === 0) return null;
  const changes = changed.map((part) => {
    const { name, unset } = PARTS[part];
    return `${name} from ${held[part] ?? unset} to ${wanted[part] ?? unset}`;
  });
  const remedies = changed.map((part) => PARTS[part].remedy(held[part]?.toString() ?? null));
  return `Changing ${LIST.format(changes)} would give scores that can't be compared with this run's. To go on, ${LIST.format(remedies)}. Or ${NEW_RUN}.`;
}

/** Starts the evaluator. Throws a `RunStop` if it is no longer the one that gave the run's scores. */
export async function startSameEvaluator(context: Context): Promise<void> {
  const { state, evaluator, signal } = context;
  if (!state.fingerprint || state.evaluations === 0) return startEvaluator(context);
  await evaluator.start?.(signal);
  const fingerprint = (await evaluator.fingerprint?.(signal)) ?? state.fingerprint;
  // A new file alone does not count, since a person's edit of a prompt is often saved beside the command.
  const parts = changedParts(state.fingerprint, fingerprint).filter(({ change }) => change !== 'added');
  if (parts.length === 0) return;
  throw new RunStop(
    'evaluator',
    `${describeParts(parts)} New scores could not be compared with this run's. To go on, undo that. Or ${NEW_RUN}.`,
  );
}
