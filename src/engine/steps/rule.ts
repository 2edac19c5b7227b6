import { mapValues, own } from '../../base/json';
import { dominates, type Point } from '../../pareto/dominance';
import { toPoint, type Values } from '../../problem/objectives';
import type { Problem } from '../../problem/schema';
import type { Report } from '../../run/steps/state';

export interface FinishedCurve {
  readonly reports: readonly Report[];
  readonly result: Values;
}

export interface Evidence {
  readonly front: readonly { readonly id: number; readonly point: Point }[];
  readonly curves: readonly FinishedCurve[];
}

export function reasonToStop(
  problem: Problem,
  reports: readonly Report[],
  { front, curves }: Evidence,
): string | null {
  const { step = 0, values = {} } = reports.at(-1) ?? {};
  if (curves.length < 3 || step < Math.max(2, (problem.steps ?? 0) / 5)) return null;
  const point = toPoint(problem.objectives, values);
  const behind = curves.filter(({ reports: others }) => {
    const then = others.findLast((report) => report.step <= step / 2);
    return then && !point.some(Number.isNaN) && dominates(toPoint(problem.objectives, then.values), point);
  });
  return behind.length > 0 && front.length > 0 ? 'It is far behind a finished candidate.' : null;
}

export function forecastOf(problem: Problem, reports: readonly Report[], { curves }: Evidence): Values {
  const { values = {} } = reports.at(-1) ?? {};
  return mapValues(values, (value, name) =>
    problem.steps && curves.every(({ result }) => own(result, name) !== undefined) ? value : undefined,
  );
}
