import { factsOf, type EvaluatorKind, type MachineKind } from '../problem/evaluators/kinds';
import type { Problem } from '../problem/schema';
import { constraintCheck } from './constraints';
import { asEvaluated, type Evaluator, type OpenEvaluator } from './evaluator';
import { openFrom, type Host, type Openers } from './host';
import { javascriptEvaluator } from './javascript/evaluator';
import { managed } from './managed';
import { manualEvaluator } from './manual/evaluator';
import { pythonEvaluator } from './python/evaluator';
import { Pool } from './sandbox/pool';

/** The kinds that run both in the page and in Node. Those that need a machine are in `node/open.ts`. */
const OPENERS: Openers<Exclude<EvaluatorKind, MachineKind>, Host & { readonly sandbox: Pool }> = {
  javascript: (spec, task, { sandbox }) => javascriptEvaluator(spec, task, sandbox),
  python: async (spec, task, host) => pythonEvaluator(spec, task, await host.loadPython()),
  url: async (spec, task, host) =>
    (await import('./service/evaluator')).serviceEvaluator(spec, task, await host.networkFor(spec.url)),
  manual: () => manualEvaluator,
};

/** The problem's evaluator and its constraints. Nothing starts until one of them is first used. */
export function openEvaluator(whole: Problem, host: Host): OpenEvaluator {
  const problem = asEvaluated(whole);
  const facts = factsOf(problem.evaluator);
  const { timeout, memory } = facts.sandboxLimits?.(problem.evaluator) ?? {};
  const sandbox = new Pool(host.spawnJavaScript, memory);
  const local = managed(() =>
    facts.needsMachine ? host.openMachineKind(problem) : openFrom(OPENERS, problem, { ...host, sandbox }),
  );

  // With a queue, workers measure. An inspection costs nothing, so it is still made here.
  async function throughQueue(): Promise<Evaluator> {
    const queue = await host.connectQueue?.(whole);
    if (!queue) return { ...local, close: undefined };
    return facts.inspects?.(problem.evaluator)
      ? { start: local.start, inspect: local.inspect, ...queue }
      : queue;
  }

  const evaluator = host.connectQueue ? managed(throughQueue) : local;
  return {
    evaluator,
    checkConstraints: constraintCheck(problem, sandbox, timeout),
    async close() {
      await Promise.all([...new Set([evaluator, local, sandbox])].map((part) => part.close()));
    },
  };
}
