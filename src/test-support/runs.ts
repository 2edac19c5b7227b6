import { onTestFinished } from 'vitest';
import { resultOf } from '../analysis/result';
import { isJsonObject } from '../base/json';
import { parseJson } from '../base/parse-json';
import type { Parts } from '../engine/context';
import type { EngineOptions } from '../engine/engine';
import type { Evaluator, Inspection, Job } from '../evaluators/evaluator';
import { readResult } from '../evaluators/result';
import type { ProviderName } from '../models/connection';
import { createModel } from '../models/create-model';
import type { Config, Problem } from '../problem/schema';
import { memoryLog } from '../run/log/journal';
import { settingsWith, type Settings } from '../run/settings/settings';
import type { RunState } from '../run/state/state';
import { Run } from '../searches/run';
import { KEY, testClock } from './provider-harness';
import { startProvider, type Answer, type ProviderRequest } from './provider-server';
import { scriptedModel, scriptedNotes } from './scripted-model';

/** `x` trades latency for cost, and `y` only makes both worse. */
export const PROBLEM: Problem = {
  name: 'trade',
  description: '',
  parameters: { x: { type: 'int', low: 0, high: 1000 }, y: { type: 'int', low: 0, high: 1000 } },
  constraints: [],
  objectives: [
    { name: 'latency', goal: 'min' },
    { name: 'cost', goal: 'min' },
  ],
  seeds: [],
  evaluator: { language: 'javascript', source: 'function evaluate() {}' },
};

/** A `y` over 800 fails, and spends an evaluation. */
export function measure({ x, y }: Config): unknown {
  if (Number(y) > 800) return { error: `y of ${y} overheats` };
  return { latency: Number(x) + Number(y), cost: 1000 - Number(x) + Number(y) };
}

export const at = (x: number, y = 0) => ({ x, y });

/** A reply with exactly these configs. */
export function proposing(...configs: object[]): string {
  return JSON.stringify({ candidates: configs.map((config) => ({ config, reason: 'A try.', parents: [] })) });
}

export const NO_INSIGHTS = { failureInsights: false, constraintGuide: false, performanceInsights: false };

type Respond = (request: ProviderRequest) => Answer | undefined | Promise<Answer | undefined>;

export interface Plan extends Partial<EngineOptions<never>> {
  readonly problem?: Partial<Problem>;
  readonly settings?: Partial<Settings>;
  readonly evaluate?: (config: Config, job: Job, signal: AbortSignal) => unknown;
  readonly inspect?: (config: Config) => Inspection;
  /** Replace the plain functions. */
  readonly parts?: Partial<Parts>;
  /** The answers to the first calls, in order. The scripted model adds its insights to each, and answers all later calls. */
  readonly proposals?: readonly Answer[];
  /** Is asked before that, and may pass. */
  readonly respond?: Respond;
  readonly provider?: ProviderName;
}

/** An evaluator that is a plain function, and the jobs that it was given. */
export function plainParts(problem: Problem, { evaluate = measure, inspect = () => ({}) }: Plan = {}) {
  const jobs: Job[] = [];
  const evaluator: Evaluator = {
    start: async () => undefined,
    inspect: async (config) => inspect(config),
    async evaluate(job, signal) {
      signal.throwIfAborted();
      jobs.push(job);
      return readResult(await evaluate(job.config, job, signal), problem.objectives, problem.requirements);
    },
  };
  return { jobs, evaluator, checkConstraints: async (configs: readonly Config[]) => configs.map(() => null) };
}

function withNotes(answer: Answer | undefined, request: ProviderRequest): Answer | undefined {
  const reply = typeof answer === 'string' ? parseJson(answer) : undefined;
  return isJsonObject(reply) ? JSON.stringify({ ...scriptedNotes(request), ...reply }) : answer;
}

/** The real model client in front of a provider on loopback. Its waits between retries take no time. */
export async function connect(problem: Problem, { proposals = [], respond, provider }: Plan = {}) {
  const waiting = [...proposals];
  const server = await startProvider(
    async (request) =>
      (await respond?.(request)) ?? withNotes(waiting.shift(), request) ?? scriptedModel(problem)(request),
  );
  onTestFinished(() => server.close());
  const connection = { provider: provider ?? 'compatible', baseUrl: server.url, key: KEY, model: 'scripted' };
  const { requests } = server;
  return { connection, model: createModel(connection, testClock(60_000)), requests };
}

/** A new run of one generation with the model proposer, unless the plan says otherwise. */
export async function prepare(plan: Plan = {}) {
  const problem = { ...PROBLEM, ...plan.problem };
  const settings = settingsWith({ proposer: 'model', seed: 1, generations: 1, ...plan.settings });
  const log = memoryLog();
  const run = await Run.create(problem, settings, { log: plan.log ?? log, now: plan.now });
  const { jobs, ...plain } = plainParts(problem, plan);
  const { model, ...provider } = await connect(problem, plan);
  const parts = { ...plain, model, ...plan.parts };
  return { run, state: run.state, events: log.events, parts, jobs, ...provider };
}

export async function finished(plan: Plan = {}) {
  const prepared = await prepare(plan);
  const stop = await prepared.run.start(prepared.parts);
  return { ...prepared, stop, result: resultOf(prepared.state) };
}

/** What two runs must share to be the same. */
export function essence(state: RunState) {
  const { candidates, front, best } = resultOf(state);
  return { candidates, front, best };
}

/** Work that ends only by being interrupted. */
export function untilAborted(signal: AbortSignal): Promise<never> {
  return new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
}
