import { newId } from '../src/base/id';
import { own } from '../src/base/json';
import { inspect } from '../src/evaluators/inspect';
import { deriveSeed } from '../src/numeric/random';
import type { Point } from '../src/pareto/dominance';
import { inConditionOrder } from '../src/problem/conditions';
import { normaliseConfig } from '../src/problem/config';
import { linearConstraintOf } from '../src/problem/linear/recognition';
import { toPoint, type Values } from '../src/problem/objectives';
import type { Requirement } from '../src/problem/requirements';
import type { Config, Problem } from '../src/problem/schema';
import { numbersOf } from '../src/run/candidate';
import type { Contender } from './contenders';
import { startPython, type PythonPeer } from './python';

export const SAMPLERS = ['random', 'nsga2', 'tpe', 'gp', 'gp-constrained'] as const;

type Message = { readonly config: Config } | { readonly seconds: number };
export type Optuna = PythonPeer<Message>;

export function startOptuna(python: string): Optuna {
  return startPython(python, new URL('optuna_peer.py', import.meta.url));
}

/** A sampler in front of the same evaluator. The reference point only sets what it is told of a failure. */
export function sampler(name: string, optuna: Optuna, reference: Point | null): Contender {
  return {
    name: `optuna ${name}`,
    isPeer: true,
    async run(benchmark, seed, budget) {
      const { parameters, objectives, requirements = [] } = benchmark.problem;
      const { signal } = new AbortController();
      const trace: { evaluations: number; point: Point }[] = [];
      optuna.send({
        sampler: name,
        seed,
        budget,
        reference,
        parameters: inConditionOrder(parameters),
        objectives: objectives.length,
        mixtures: mixturesIn(benchmark.problem),
      });
      for (let spent = 0; ;) {
        const message = await optuna.receive();
        if ('seconds' in message) return { trace, seconds: message.seconds };
        const config = normaliseConfig(parameters, message.config);
        const { failure, artifact } = await inspect({ ...benchmark, signal }, config);
        const outcome = failure
          ? null
          : await benchmark.evaluator.evaluate(
              { id: newId(), config, artifact, seed: deriveSeed(seed, ++spent) },
              signal,
            );
        const point = outcome?.status === 'valid' ? toPoint(objectives, outcome.objectives) : null;
        const excesses = excessesOf(requirements, outcome?.status === 'valid' ? numbersOf(outcome) : {});
        if (point && excesses.every((excess) => excess <= 0)) trace.push({ evaluations: spent, point });
        optuna.send({ spent, point, excesses });
      }
    },
  };
}

/** Each constraint such as `a + b + c === 1`, as its names and their total. */
function mixturesIn({ constraints, parameters }: Problem): [string[], number][] {
  return constraints
    .flatMap((text) => linearConstraintOf(text, parameters) ?? [])
    .filter(({ terms, low, high }) => low === high && terms.every(({ coefficient }) => coefficient === 1))
    .map(({ terms, low }) => [terms.map(({ name }) => name), low]);
}

/** How far the values are past each limit, which is Optuna's form of a constraint. A missing value is past by 1. */
function excessesOf(requirements: readonly Requirement[], values: Values): number[] {
  return requirements.flatMap(({ name, min, max }) => {
    const value = own(values, name);
    return [
      ...(min === undefined ? [] : [value === undefined ? 1 : min - value]),
      ...(max === undefined ? [] : [value === undefined ? 1 : value - max]),
    ];
  });
}
