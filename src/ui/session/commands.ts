import { proxy } from 'comlink';
import { messageOf } from '../../base/wording';
import type { Entry } from '../../engine/manual';
import type { Reply } from '../../models/call';
import type { Connection } from '../../models/connection';
import type { CallOptions, ModelRequest } from '../../models/model';
import { isInAProgram } from '../../problem/evaluators/program';
import type { Config, Problem } from '../../problem/schema';
import type { Trials } from '../../run/candidate';
import type { ConfirmationPlan } from '../../run/noise/confirmation';
import { settingsWith, type Settings } from '../../run/settings/settings';
import { awaitedQuestion } from '../../searches/pareto/proposers/chat/question';
import { searchFor, type Steering, type Tried } from '../../searches/table';
import { announce } from '../../storage/tabs';
import type { Connections, RunRequest } from '../../worker/api';
import { inWorker, spawnEngine } from '../../worker/spawn-engine';
import { modelsNow } from '../connection/models';
import { mayEvaluate } from '../consent/may-evaluate';
import { askForPersistence } from '../runs/persistence';
import { isFollowed } from './program-run';
import { showError, stateOf } from './store';
import { attachWorker, busyEngine, hasPendingSteering, sendRequest, whenIdle } from './workers';

const ONLY_IN_PROGRAM =
  'This page cannot measure anything in this run, since its evaluator is a function in your program. Run the program again with the same log. There you can also raise the budget, or have a stopped candidate measured in full.';

/** Stores a new run, starts it, and resolves with its id. Null means that the person declined its evaluator. */
export async function startRun(
  problem: Problem,
  settings: Settings,
  trials?: Trials,
): Promise<string | null> {
  if (!(await mayEvaluate(problem))) return null;
  askForPersistence();
  const engine = spawnEngine();
  try {
    const id = await Promise.race([engine.api.create(problem, settings, trials), engine.broken]);
    const worker = attachWorker(id, engine);
    void sendRequest(id, { type: 'start', ...withConnection(problem, {}) });
    await worker.ready;
    return id;
  } catch (error) {
    engine.terminate();
    throw new Error(`The run could not be started: ${messageOf(error)}`, { cause: error });
  }
}

/** Stores past trials as a run to look at, and resolves with its id. It can be continued later. */
export function storeTrials(problem: Problem, settings: Settings, trials: Trials): Promise<string> {
  askForPersistence();
  return inWorker((engine) => engine.create(problem, settings, trials));
}

/** Measures one config outside any run. What comes of it has the type that the problem's search gives it. */
export async function tryOut<Result extends Tried>(
  problem: Problem,
  config: Config,
  signal: AbortSignal,
): Promise<Result | null> {
  const { changes, ...connections } = problem.evaluationCallsModel
    ? withConnection(problem, {})
    : { changes: {}, connection: null };
  if (!(await mayEvaluate(problem))) return null;
  return inWorker((engine) => {
    signal.addEventListener('abort', () => void engine.interrupt());
    return engine.tryOut(problem, config, settingsWith(changes), connections) as Promise<Result>;
  });
}

/** One question to the connected model, outside any run. */
export function askModel(
  connection: Connection,
  request: ModelRequest,
  signal: AbortSignal,
  onText: NonNullable<CallOptions['onText']>,
): Promise<Reply> {
  return inWorker((engine) => engine.ask(connection, request, proxy(onText)), signal);
}

/** Goes on with the model that is connected now, which need not be the one that the run began with. */
export function resumeRun(id: string, changes: Partial<Settings> = {}): void {
  sendIfAllowed(id, { type: 'start', ...withConnection(stateOf(id)?.problem, changes) });
}

/** Runs a stored run until it stops. The caller must have asked for consent to its evaluator. */
export function runToRest(id: string, changes: Partial<Settings>): Promise<void> {
  return sendRequest(id, { type: 'start', ...withConnection(undefined, changes) });
}

export function testRun(id: string): void {
  sendIfAllowed(id, { type: 'test', ...withConnection(stateOf(id)?.problem, {}) });
}

export function confirmCandidate(
  id: string,
  asked: Partial<ConfirmationPlan>,
  changes: Partial<Settings>,
): void {
  sendIfAllowed(id, { type: 'confirm', asked, changes });
}

/** If the worker ends before it confirms the steering, the steering is sent again. A run ignores one that it has already. */
export async function steerRun(id: string, steering: Steering): Promise<void> {
  // A worker that is still starting for an earlier steering would take this one first, so this one waits its turn.
  const engine = hasPendingSteering(id) ? undefined : busyEngine(id);
  if (engine && isFollowed(id)) return engine.steer(steering).catch((error: unknown) => showError(id, error));
  const taken =
    engine && Promise.race([engine.steer(steering).then(() => true), whenIdle(id).then(() => false)]);
  report(id, taken);
  if (!(await taken?.catch(() => true))) await sendRequest(id, { type: 'steer', steering });
}

/** Resolves with whether the run took the revision. A refusal shows as the session's error. */
export async function reviseRun(id: string, problem: Problem): Promise<boolean> {
  const countOf = (): number => stateOf(id)?.revisions.length ?? 0;
  const before = countOf();
  await sendRequest(id, { type: 'revise', problem });
  return countOf() > before;
}

function sendIfAllowed(id: string, request: RunRequest): void {
  const state = stateOf(id);
  if (!state) return;
  // The attempt could only fail, and would leave a copy that no longer matches the program's log.
  if (isInAProgram(state.problem.evaluator) && !isFollowed(id)) showError(id, ONLY_IN_PROGRAM);
  else void mayEvaluate(state.problem).then((allowed) => (allowed ? sendRequest(id, request) : undefined));
}

/** Records a chat's reply, or a skipped question for null, and goes on. Resolves with whether it was recorded. */
export async function answerQuestion(id: string, call: number, reply: string | null): Promise<boolean> {
  await steerRun(id, { type: 'answer', call, reply });
  const state = stateOf(id);
  if (!state || awaitedQuestion(state)) return false;
  resumeRun(id);
  return true;
}

/** Resolves once the worker is done with them. A refusal shows as the session's error. */
export function enterResults(id: string, entries: readonly Entry[]): Promise<void> {
  return sendRequest(id, { type: 'enter', entries, ...withConnection(undefined, {}) });
}

function withConnection(
  problem: Problem | undefined,
  changes: Partial<Settings>,
): Connections & { changes: Partial<Settings> } {
  const { connection, taskConnection, prices } = modelsNow();
  if (!connection) return { changes, connection };
  return problem && searchFor(problem).usesTaskModel
    ? { changes: { ...changes, ...prices }, connection, taskConnection }
    : { changes: { ...changes, price: prices.price }, connection };
}

export function measureAgain(id: string, request: Extract<RunRequest, { ids: unknown }>): void {
  sendIfAllowed(id, request);
}

export function pauseRun(id: string): void {
  const engine = busyEngine(id);
  if (engine) report(id, engine.halt('pause'));
  else announce({ type: 'yield', id });
}

export function finishAndPause(id: string): void {
  report(id, busyEngine(id)?.halt('finishAndPause'));
}

export function stopRun(id: string): void {
  const engine = busyEngine(id);
  if (engine) report(id, engine.halt('stop'));
  else void sendRequest(id, { type: 'stop' });
}

/** Gives up the calls that have long been silent, and sends them again. */
export function retrySilent(id: string): void {
  report(id, busyEngine(id)?.retrySilent());
}

export function retryNow(id: string): void {
  report(id, busyEngine(id)?.retryNow());
}

function report(id: string, work: Promise<unknown> | undefined): void {
  work?.catch((error: unknown) => showError(id, error));
}
