import { proxy } from 'comlink';
import { messageOf } from '../../base/wording';
import type { EnteredResult, Entry } from '../../engine/manual';
import type { Reply } from '../../models/call';
import type { Connection } from '../../models/connection';
import type { CallOptions, ModelRequest } from '../../models/model';
import { factsOf } from '../../problem/evaluators/kinds';
import { isInAProgram } from '../../problem/evaluators/program';
import type { Config, Problem } from '../../problem/schema';
import type { Trials } from '../../run/candidate';
import { READY } from '../../run/limits/stop';
import type { ConfirmationPlan } from '../../run/noise/confirmation';
import { settingsWith, type Settings } from '../../run/settings/settings';
import { searchFor, type Steering, type Tried } from '../../searches/table';
import type { Connections, Order, RunRequest } from '../../worker/api';
import { inWorker, spawnEngine } from '../../worker/spawn-engine';
import { modelsNow } from '../connection/models';
import { mayEvaluate } from '../consent/may-evaluate';
import { askForPersistence } from '../runs/persistence';
import type { LiveRun } from './live-run';
import { deliver, inTurn, isGoing, perform, setGoing } from './orders';
import { isFollowed } from './program-run';
import { showError, stateOf } from './store';
import { attachWorker, whenIdle } from './workers';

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
    await attachWorker(id, engine).ready;
    void work(id, { type: 'start', ...withConnection(problem, {}) });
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
  workIfAllowed(id, startOf(id, changes));
}

/** Interrupts the other tab that drives the run, and goes on in this one. */
export function takeOverRun(id: string, changes: Partial<Settings>): void {
  workIfAllowed(id, startOf(id, changes), isNotGoingHere);
}

/** Runs a stored run until it stops. The caller must have asked for consent to its evaluator. */
export async function runToRest(id: string, changes: Partial<Settings>): Promise<void> {
  await work(id, { type: 'start', ...withConnection(undefined, changes) }, isNotGoingHere);
  await whenIdle(id);
}

export function testRun(id: string): void {
  workIfAllowed(id, { type: 'test', ...withConnection(stateOf(id)?.problem, {}) });
}

export function confirmCandidate(
  id: string,
  asked: Partial<ConfirmationPlan>,
  changes: Partial<Settings>,
): void {
  workIfAllowed(id, { type: 'confirm', asked, changes });
}

export function measureAgain(id: string, request: Extract<RunRequest, { ids: unknown }>): void {
  workIfAllowed(id, request);
}

/** Resolves once the run is at rest again. A refusal shows as the session's error. */
export function enterResults(id: string, entries: readonly Entry[]): Promise<void> {
  return work(id, { type: 'enter', entries, ...withConnection(undefined, {}) });
}

export function takeBackResult(id: string, result: EnteredResult): void {
  void work(id, { type: 'withdraw', results: [result] });
}

/**
 * Steers a run, going or at rest, and resolves with whether the run took it. If the driver ends before it confirms
 * the steering, the steering is given again, and a run ignores one that it has already. A run that only waited for
 * this steering goes on.
 */
export function steerRun(id: string, steering: Steering): Promise<boolean> {
  const order = { type: 'steer', steering } as const;
  const isReady = (): boolean => stateOf(id)?.stop?.message === READY.message;
  return inTurn(id, order, async (liveRun) => {
    const wasReady = isReady();
    if (!(await deliver(liveRun, order))) await perform(id, order);
    if (!wasReady && isReady() && !isAskedAndTold(id)) workIfAllowed(id, startOf(id, {}), isReady);
  });
}

/** Resolves with whether the run took the revision. A refusal shows as the session's error. */
export async function reviseRun(id: string, problem: Problem): Promise<boolean> {
  const countOf = (): number => stateOf(id)?.revisions.length ?? 0;
  const before = countOf();
  await work(id, { type: 'revise', problem });
  return countOf() > before;
}

/** Records a chat's reply, or a skipped question for null, and goes on. Resolves with whether it was recorded. */
export function answerQuestion(id: string, call: number, reply: string | null): Promise<boolean> {
  return steerRun(id, { type: 'answer', call, reply });
}

export function pauseRun(id: string): void {
  give(id, { type: 'halt', how: 'pause' });
}

export function finishAndPause(id: string): void {
  give(id, { type: 'halt', how: 'finishAndPause' });
}

export function stopRun(id: string): void {
  const order = { type: 'halt', how: 'stop' } as const;
  void inTurn(id, order, async (liveRun) => {
    await deliver(liveRun, order);
    // The run may have been at rest, or have paused by itself as the order came.
    if (!isFollowed(id) && stateOf(id)?.status !== 'completed') await perform(id, { type: 'stop' });
  });
}

/** Gives up the calls that have long been silent, and sends them again. */
export function retrySilent(id: string): void {
  give(id, { type: 'retrySilent' });
}

export function retryNow(id: string): void {
  give(id, { type: 'retryNow' });
}

/** Gives an order that means nothing to a run at rest. */
function give(id: string, order: Order): void {
  void inTurn(id, order, (liveRun) => deliver(liveRun, order));
}

/** Whether a request is still to be performed when its turn comes. */
type IsDue = (liveRun: LiveRun) => boolean;

const isNotGoingHere: IsDue = ({ id, drivenHere }) => !drivenHere || !isGoing(id);

/** Gives a request that needs the run at rest, and resolves when the run is at rest again. */
async function work(id: string, request: RunRequest, isDue?: IsDue): Promise<void> {
  let atRest: Promise<void> | undefined;
  await inTurn(id, request, async (liveRun) => {
    if (isDue ? !isDue(liveRun) : isGoingAlready(id, request)) return;
    ({ atRest } = await setGoing(liveRun, request));
  });
  await atRest;
}

/** A run that is going needs no second start. Any other request is refused, since only a person may pause the run. */
function isGoingAlready(id: string, request: RunRequest): boolean {
  if (isGoing(id) && request.type !== 'start') throw new Error('The run is going. Pause it first.');
  return isGoing(id);
}

function workIfAllowed(id: string, request: RunRequest, isDue?: IsDue): void {
  const state = stateOf(id);
  if (!state) return;
  // The attempt could only fail, and would leave a copy that no longer matches the program's log.
  if (isInAProgram(state.problem.evaluator) && !isFollowed(id)) showError(id, ONLY_IN_PROGRAM);
  else void mayEvaluate(state.problem).then((allowed) => (allowed ? work(id, request, isDue) : undefined));
}

/** A program that asks and tells decides by itself when its run goes on. */
function isAskedAndTold(id: string): boolean {
  const state = stateOf(id);
  return isFollowed(id) && state !== null && factsOf(state.problem.evaluator).byHand === true;
}

function startOf(id: string, changes: Partial<Settings>): RunRequest {
  return { type: 'start', ...withConnection(stateOf(id)?.problem, changes) };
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
