import { z } from 'zod';
import { decodeText } from '../../base/encoding';
import { own } from '../../base/json';
import { LIMITS } from '../../base/limits';
import { parsePythonJson } from '../../base/parse-json';
import { counted } from '../../base/wording';
import { describeIssue, faultsOf, formatPath } from '../../problem/checking/faults';
import { stopFor } from '../../run/limits/stop';
import { creationOf, type Recordable } from '../../run/log/events';
import { stamped } from '../../run/log/journal';
import { settingsWith } from '../../run/settings/settings';
import type { RunEvent } from '../../searches/events';
import type { PromptEvent } from '../../searches/prompt/events';
import { problemFromPrompt } from '../../searches/prompt/problem/problem';
import type { PromptProblem } from '../../searches/prompt/problem/schema';
import type { ImportedPrompt } from '../../searches/prompt/state/records';
import { TableError } from '../table/table';

const score = z.union([z.number(), z.boolean().transform(Number)], 'must be a finite number');

const resultSchema = z.object({
  candidates: z.array(z.record(z.string(), z.string())).min(1).max(LIMITS.candidates),
  parents: z.array(z.array(z.int().min(0).nullable())),
  val_aggregate_scores: z.array(score),
  /** By row id. Older versions have a list. */
  val_subscores: z.array(
    z.union(
      [z.record(z.string(), score), z.array(score).transform((list) => Object.fromEntries(list.entries()))],
      'must hold finite numbers',
    ),
  ),
  discovery_eval_counts: z.array(z.int().min(0)),
  total_metric_calls: z.int().min(0).nullish(),
});

export type GepaResult = z.infer<typeof resultSchema>;

export function looksLikeGepa(bytes: Uint8Array): boolean {
  const text = /^\s*\{/.test(decodeText(bytes.subarray(0, 64))) ? decodeText(bytes) : '';
  return text.includes('"val_aggregate_scores"') && text.includes('"parents"');
}

/** The log of a finished prompt run, from what `GEPAResult.to_dict()` gives. Throws a `TableError`. */
export function readGepa(bytes: Uint8Array, source: string, time: number): RunEvent[] {
  const raw = parsePythonJson(decodeText(bytes));
  if (raw === undefined) throw new TableError("It looks like GEPA's result, but is not valid JSON.");
  return eventsOfGepa(raw, source, time);
}

/** As `readGepa`, for a result that has been parsed, or put together from a run's folder. */
export function eventsOfGepa(raw: unknown, source: string, time: number): RunEvent[] {
  const { data, error } = resultSchema.safeParse(raw, { error: describeIssue });
  if (!data)
    throw new TableError(
      faultsOf(error)
        .slice(0, 1)
        .map(({ path, message }) => `In GEPA's result, ${formatPath(path)} ${message}.`)
        .join(),
    );
  const count = data.candidates.length;
  for (const key of ['parents', 'val_aggregate_scores', 'val_subscores', 'discovery_eval_counts'] as const) {
    if (data[key].length !== count)
      throw new TableError(
        `GEPA's result has ${counted(count, 'candidate')}, and ${data[key].length} in ${key}.`,
      );
  }
  const ids = [...new Set(data.val_subscores.flatMap((scores) => Object.keys(scores)))];
  if (ids.length === 0) throw new TableError("GEPA's result has no scores in val_subscores.");

  const candidates = data.candidates.map((config, index): ImportedPrompt => {
    const parents = data.parents[index]?.filter((parent) => parent !== null) ?? [];
    if (parents.some((parent) => parent >= index))
      throw new TableError(`In GEPA's result, parents[${index}] names no earlier candidate.`);
    const scores = ids.map((id) => own(data.val_subscores[index] ?? {}, id) ?? null);
    return {
      ...{ config, scores, parents: parents.map((parent) => parent + 1) },
      score: data.val_aggregate_scores[index] ?? NaN,
      // GEPA counts up to a candidate's discovery, which is before its validation.
      spent: (data.discovery_eval_counts[index] ?? 0) + scores.filter((one) => one !== null).length,
    };
  });
  const problem: PromptProblem = {
    ...{ kind: 'prompt', name: source.replace(/\.\w+$/, '') || 'GEPA', description: '', sealed: 'gepa' },
    components: data.candidates[0] ?? {},
    dataset: { train: [], validation: ids.map((id) => ({ id, fields: {} })), test: [] },
  };
  const settings = settingsWith({ proposer: 'model', generations: null });
  const events: Recordable<PromptEvent>[] = [
    {
      type: 'evolution-imported',
      source,
      candidates,
      spent: data.total_metric_calls ?? candidates.at(-1)?.spent ?? 0,
    },
    {
      type: 'run-stopped',
      ...stopFor('imported', `Imported ${counted(count, 'candidate')} from ${source}.`),
    },
  ];
  return [creationOf(problemFromPrompt(problem), settings, time), ...stamped(events, 1, time)];
}
