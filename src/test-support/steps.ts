import type { Job } from '../evaluators/evaluator';
import type { Config } from '../problem/schema';

export const STEPS = 8;

/** As in the usual problem, `x` trades latency for cost and `y` makes both worse. The latency settles step by step. */
export function settling({ x, y }: Config, step: number): Record<string, number> {
  return { latency: Number(x) / 10 + Number(y) + 80 / step, cost: (1000 - Number(x)) / 10 + Number(y) };
}

/** An evaluator's function that reports each step of a curve, until it is stopped. */
export function inSteps(curve = settling, steps = STEPS) {
  return async (config: Config, { reporting }: Job): Promise<Record<string, number>> => {
    for (let step = 1; step <= steps && !reporting?.stopped.aborted; step++)
      await reporting?.report(step, curve(config, step));
    return curve(config, steps);
  };
}
