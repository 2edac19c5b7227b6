import pLimit from 'p-limit';
import { isRecord } from '../base/json';
import { namedCandidate } from '../engine/refusal';
import { manualEvaluator } from '../evaluators/manual/evaluator';
import { isCeiling } from '../run/limits/stop';
import { awaitingResults, candidateById } from '../run/state/candidates';
import type * as Api from './api';
import type { OpenRun } from './open-run';
import { problemIn } from './options';
import { reviseRun } from './revise';

/** Ask and tell, over a run whose results the caller brings. */
export function sessionOn<P extends Api.Problem>(
  { run, drive, queueInFull, result, describe }: OpenRun<P>,
  signal?: AbortSignal,
): Api.Session<P> {
  const inTurn = pLimit(1);
  const wasStopped = (id: number): boolean => candidateById(run.state, id)?.status === 'stopped';
  return {
    ask: () =>
      inTurn(async () => {
        const stop = awaitingResults(run.state).length > 0 ? null : await drive(manualEvaluator);
        const usual =
          !stop ||
          stop.status === 'completed' ||
          isCeiling(stop.reason) ||
          stop.reason === 'waiting' ||
          stop.reason === 'paused';
        if (!usual) throw new Error(stop.message);
        return signal?.aborted ? [] : awaitingResults(run.state).map(describe);
      }),
    report: (candidate, step, values) =>
      inTurn(async () => {
        if (!wasStopped(candidate)) await run.report(candidate, step, values);
        return wasStopped(candidate);
      }),
    measureInFull: (ids) => inTurn(() => queueInFull(ids)),
    tell: (candidate, measurement) =>
      inTurn(async () => {
        if (wasStopped(candidate)) return;
        const [only, other] = run.state.problem.objectives;
        const bare = typeof measurement === 'number' && only && !other;
        await run.enter([
          {
            candidate,
            result: bare ? { [only.name]: measurement } : isRecord(measurement) ? measurement : {},
          },
        ]);
      }),
    withdraw: (id) =>
      inTurn(() => run.steer({ type: 'withdraw', config: namedCandidate(run.state, id).config })),
    confirm: (request = {}) =>
      inTurn(async () => {
        await drive(manualEvaluator, request);
      }),
    setRequirements: (requirements) => inTurn(() => run.steer({ type: 'requirements', requirements })),
    setBeliefs: (beliefs) => inTurn(() => run.steer({ type: 'beliefs', beliefs })),
    revise: (revised) =>
      inTurn(() => reviseRun(run, problemIn(revised, { manual: true }), run.state.settings)),
    result,
  };
}
