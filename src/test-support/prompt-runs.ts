import { onTestFinished } from 'vitest';
import { resultOf } from '../analysis/result';
import { openEvaluator } from '../evaluators/open';
import { HOST } from './sandbox-problems';
import { readProblem } from '../formats/documents/problem-file';
import { createModel } from '../models/create-model';
import { memoryLog } from '../run/log/journal';
import { settingsWith, type Settings } from '../run/settings/settings';
import type { RunState } from '../run/state/state';
import { DEFAULT_EVOLUTION, type EvolutionSettings } from '../searches/prompt/settings';
import { evolutionOf } from '../searches/prompt/state/state';
import { Run } from '../searches/run';
import { KEY, testClock } from './provider-harness';
import { startProvider, type Answer, type ProviderRequest } from './provider-server';
import { scriptedPrompts, TEAMS } from './scripted-prompts';

export interface PromptPlan {
  /** On top of `TEAMS`. */
  readonly problem?: object;
  readonly settings?: Partial<Settings>;
  readonly evolution?: Partial<EvolutionSettings>;
  /** Is asked before the scripted models, and may pass. */
  readonly respond?: (request: ProviderRequest) => Answer | undefined | Promise<Answer | undefined>;
}

/** A new prompt run with the real sandbox, and the real model client in front of a provider on loopback. */
export async function evolving(plan: PromptPlan = {}) {
  const { problem, errors } = readProblem(JSON.stringify({ ...TEAMS, ...plan.problem }));
  if (!problem) throw new Error(JSON.stringify(errors));
  const evolution = { ...DEFAULT_EVOLUTION, ...plan.evolution };
  const settings = settingsWith({
    proposer: 'model',
    seed: 1,
    generations: null,
    ...{ evolution },
    ...plan.settings,
  });
  const log = memoryLog();
  const run = await Run.create(problem, settings, { log });
  const server = await startProvider(
    async (request) => (await plan.respond?.(request)) ?? scriptedPrompts(request),
  );
  const { close, ...opened } = openEvaluator(problem, HOST);
  onTestFinished(async () => void (await Promise.all([server.close(), close()])));
  const modelNamed = (model: string) =>
    createModel({ provider: 'compatible', baseUrl: server.url, key: KEY, model }, testClock(60_000));
  const parts = { ...opened, model: modelNamed('reflector'), taskModel: modelNamed('worker') };
  return {
    run,
    problem,
    state: run.state,
    evolution: evolutionOf(run.state),
    events: log.events,
    parts,
    requests: server.requests,
  };
}

export async function evolved(plan: PromptPlan = {}) {
  const prepared = await evolving(plan);
  const stop = await prepared.run.start(prepared.parts);
  return { ...prepared, stop, result: resultOf(prepared.state) };
}

/** What two prompt runs must share to be the same. */
export function essenceOf(state: RunState) {
  const { candidates, front, best, test, iterations, evaluations } = resultOf(state);
  return {
    candidates: candidates.map((candidate) => ({ ...candidate, metrics: null })),
    front,
    best,
    test,
    iterations,
    evaluations,
  };
}
