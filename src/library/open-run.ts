import { candidateResult, resultOf } from '../analysis/result';
import type { Parts } from '../engine/context';
import { namedCandidate } from '../engine/refusal';
import { evaluationsToMeasureAgain } from '../engine/requeue';
import { constraintCheck } from '../evaluators/constraints';
import type { Evaluator } from '../evaluators/evaluator';
import { manualEvaluator } from '../evaluators/manual/evaluator';
import { Pool } from '../evaluators/sandbox/pool';
import type { EvaluatorSpec } from '../problem/evaluators/kinds';
import { hasResult, isStopped, isValid, type Candidate } from '../run/candidate';
import { budgetFor } from '../run/limits/budget';
import type { Stop } from '../run/limits/stop';
import { withChanges } from '../run/settings/settings';
import { candidateById } from '../run/state/candidates';
import { evaluationsToConfirm } from '../searches/pareto/noise/cost';
import { presentProblem } from '../searches/pareto/revision/plan';
import { newSettings, Run } from '../searches/run';
import type * as Api from './api';
import { askingPerson } from './chat';
import { changesTo, eventsIn, modelIn, problemIn, settingsIn } from './options';
import { trialsIn } from './past-trials';
import { reviseRun } from './revise';
import { spawnInThread } from './sandbox-host';
import { savingLog } from './saved-log';

export interface OpenRun<P extends Api.Problem> {
  readonly run: Run;
  readonly model: Parts['model'];
  /** Runs the search until a stop, or makes the confirmation that is asked for. */
  readonly drive: (evaluator: Evaluator, asked?: Api.ConfirmationRequest) => Promise<Stop>;
  /** Queues stopped candidates to be measured in full. The budget grows as far as that needs. */
  readonly queueInFull: (ids: readonly number[]) => Promise<void>;
  /** Does any other work that needs the run's evaluator, constraints and model. */
  readonly withParts: (evaluator: Evaluator, work: (parts: Parts) => Promise<Stop>) => Promise<Stop>;
  readonly result: () => Api.Result<P>;
  readonly describe: (candidate: Candidate) => Api.Candidate<P>;
}

/** Wires a new or a saved run to the caller's listeners, storage and signal. */
export async function openRun<P extends Api.Problem>(
  given: P,
  spec: EvaluatorSpec,
  options: Api.SearchOptions<P>,
): Promise<OpenRun<P>> {
  const { save, resume, revise, signal, onCandidate, onGeneration, onEvent } = options;
  const [problem, settings, model] = [problemIn(given, spec), settingsIn(options), await modelIn(options)];
  const past = await trialsIn(options, problem);
  const log = savingLog(save);
  const run = resume?.trim()
    ? new Run(eventsIn(resume, problem, Boolean(revise)), { log })
    : await Run.create(problem, newSettings(problem, settings, Boolean(options.model)), { log });
  const changes = changesTo(run.state.settings, settings, Boolean(options.model));
  if (resume?.trim()) {
    // Without `revise`, the problems are known to agree in all but their wording and their defaults.
    const { description, parameters, objectives } = problem;
    const revised = revise ? problem : { ...presentProblem(run.state), description, parameters, objectives };
    await reviseRun(run, revised, withChanges(run.state.settings, changes), revise);
  }
  await run.change(changes);
  await run.steer({ type: 'requirements', requirements: problem.requirements ?? [] });
  await run.steer({ type: 'beliefs', beliefs: problem.beliefs ?? [] });

  // The engine has checked each measured config against the parameters, which is what the narrower types say.
  const result = (): Api.Result<P> =>
    structuredClone(resultOf(run.state)) satisfies Api.Result as unknown as Api.Result<P>;
  const describe = (candidate: Candidate): Api.Candidate<P> =>
    structuredClone(candidateResult(run.state, candidate)) as unknown as Api.Candidate<P>;
  // Measuring a candidate again, as the check for noise does, does not make it a new one.
  const reported = new Set(run.state.candidates.filter(isValid).map(({ id }) => id));
  const report = ({ candidate: id }: { candidate: number }): unknown => {
    const candidate = candidateById(run.state, id);
    if (!candidate || !(hasResult(candidate) || isStopped(candidate)) || reported.has(id)) return undefined;
    if (!isStopped(candidate)) reported.add(id);
    return onCandidate?.(describe(candidate));
  };
  run.on('candidate-admitted', report);
  run.on('evaluation-finished', report);
  run.on('generation-finished', () => onGeneration?.(result()));
  if (onEvent) run.on('*', onEvent);

  // A resumed run that has candidates has taken its trials in already.
  if (past.trials.length > 0 && run.state.candidates.length === 0) {
    const sandbox = new Pool(spawnInThread);
    const parts = { evaluator: manualEvaluator, checkConstraints: constraintCheck(problem, sandbox) };
    const stop = await run.importTrials(past, parts).finally(() => sandbox.close());
    if (stop.reason !== 'imported') throw new Error(stop.message);
  }

  const pause = (): void => void run.pause();
  run.on('run-started', () => signal?.aborted && pause());
  async function drive(evaluator: Evaluator, asked?: Api.ConfirmationRequest): Promise<Stop> {
    if (asked) await run.change(budgetFor(run.state, evaluationsToConfirm(run.state, asked)));
    return withParts(evaluator, (parts) =>
      asked ? run.test(parts, asked) : askingPerson(run, options, () => run.start(parts)),
    );
  }
  async function withParts(evaluator: Evaluator, work: (parts: Parts) => Promise<Stop>): Promise<Stop> {
    const sandbox = new Pool(spawnInThread);
    signal?.addEventListener('abort', pause);
    try {
      const parts = { evaluator, checkConstraints: constraintCheck(run.state.problem, sandbox), model };
      return await work(parts);
    } finally {
      signal?.removeEventListener('abort', pause);
      await sandbox.close();
    }
  }
  async function queueInFull(wanted: readonly number[]): Promise<void> {
    // Those that have run to their end are passed over, so that a program which was cut off can be run again.
    const ids = wanted.filter((id) => !['valid', 'failed'].includes(namedCandidate(run.state, id).status));
    const other = ids.find((id) => !isStopped(namedCandidate(run.state, id)) && !run.state.requeued.has(id));
    if (other !== undefined) throw new Error(`Candidate ${other} was not stopped early.`);
    await run.change(budgetFor(run.state, evaluationsToMeasureAgain(run.state, ids)));
    await run.measureAgain(ids);
  }
  return { run, model, drive, withParts, queueInFull, result, describe };
}
