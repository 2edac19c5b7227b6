import { mapValues, type Json } from '../base/json';
import { memoise } from '../base/memoise';
import { randomFrom, type Random } from '../numeric/random';
import { hasCode } from './code/files';
import { inConditionOrder, isActive, withoutInactive } from './conditions';
import { withDefaults } from './config';
import { polytopeOf } from './linear/polytope';
import { domainOf, type Parameter } from './parameters/table';
import type { Config, Parameters, Problem } from './schema';

/** The parameters that hold text or structure, which only a model or a person can propose. */
export function freeFormParameters(parameters: Parameters): string[] {
  return Object.entries(parameters).flatMap(([name, parameter]) =>
    domainOf(parameter).encoding ? [] : name,
  );
}

/**
 * A config to try first: the first seed or the example, with a middle value for each parameter that it lacks. The
 * middle values meet the linear constraints. Code without a seed starts from the defaults, as its run does.
 */
export function firstConfig(
  { parameters, constraints, seeds, example }: Problem,
  given: Config = {},
): Config {
  const middles = mapValues(parameters, (parameter) =>
    domainOf(parameter).encoding ? drawParts(parameter, () => 0.5) : (domainOf(parameter).code?.source ?? ''),
  );
  const inside = polytopeOf(parameters, constraints).nearest(
    withoutInactive(parameters, middles),
    randomFrom('first'),
  );
  const first = seeds[0] ?? example ?? (hasCode(parameters) ? {} : undefined);
  return withoutInactive(parameters, {
    ...middles,
    ...inside,
    ...(first && withDefaults(parameters, first)),
    ...given,
  });
}

/** The configs that a run measures first. A problem with code always has one: its files as they are. */
export const seedsOf = memoise((problem: Problem): readonly Config[] =>
  problem.seeds.length > 0 || !hasCode(problem.parameters)
    ? problem.seeds
    : [firstConfig({ ...problem, seeds: [{}] })],
);

/**
 * A config that is drawn uniformly on each scale, inside the linear ones among the constraints. It has no values for
 * free-form parameters.
 */
export function randomConfig(
  parameters: Parameters,
  random: Random,
  constraints: readonly string[] = [],
): Config {
  const values = mapValues(
    parameters,
    (parameter) => domainOf(parameter).encoding?.whole?.draw(random) ?? drawParts(parameter, random),
  );
  const drawn = withoutInactive(parameters, values);
  if (constraints.length === 0) return drawn;
  return withoutInactive(parameters, {
    ...values,
    ...polytopeOf(parameters, constraints).redraw(drawn, random),
  });
}

function drawParts(parameter: Parameter, random: Random): Json | undefined {
  const { encoding } = domainOf(parameter);
  return encoding?.join(encoding.scales.map((scale) => scale.valueAt(random())));
}

/** Spaces up to this size are listed, to find their last configs and to know when they are used up. */
const LARGEST_LISTED_SPACE = 100_000;

/** Every config, or null where there are too many to list. */
export const allConfigs = memoise((parameters: Parameters): readonly Config[] | null => {
  let configs: Config[] = [{}];
  for (const [name, parameter] of inConditionOrder(parameters)) {
    const { encoding } = domainOf(parameter);
    if (!encoding) return null;
    const { count, valueAtLevel } = encoding;
    const size = configs.reduce((sum, config) => sum + (isActive(parameter, config) ? count : 1), 0);
    if (size > LARGEST_LISTED_SPACE) return null;
    configs = configs.flatMap((config) =>
      isActive(parameter, config)
        ? Array.from({ length: count }, (_, level) => ({ ...config, [name]: valueAtLevel(level) }))
        : [config],
    );
  }
  return configs.map((config) => withoutInactive(parameters, config));
});
