import { own } from '../../../base/json';
import { memoise } from '../../../base/memoise';
import { thinned } from '../../../numeric/thinned';
import { dominates } from '../../../pareto/dominance';
import type { Config, Parameters, Problem } from '../../../problem/schema';
import { isValid, numbersOf, type Candidate, type ValidCandidate } from '../../../run/candidate';

/** One number for each of some results, which a belief is checked against. */
export interface Response {
  readonly parameters: Parameters;
  readonly configs: readonly Config[];
  readonly values: readonly number[];
}

/** A long run is checked on an even sample of its results, since a check takes cubic time. */
const LARGEST_SAMPLE = 120;

/** Gives the values of an objective or a required number. Without one, it gives the number of results that beat each result. */
export function responsesIn(
  problem: Problem,
  results: readonly Candidate[],
): (objective?: string) => Response {
  return responsesOf(problem, ...thinned(results, LARGEST_SAMPLE));
}

const responsesOf = memoise(({ parameters }: Problem, ...results: readonly Candidate[]) => {
  const known = new Map<string | undefined, Response>();
  const valid = results.filter(isValid);
  return (objective?: string): Response => {
    const response = known.get(objective) ?? {
      parameters,
      ...(objective === undefined ? timesBeaten(results, valid) : valuesOf(objective, valid)),
    };
    known.set(objective, response);
    return response;
  };
});

type Sample = Omit<Response, 'parameters'>;

function timesBeaten(results: readonly Candidate[], valid: readonly ValidCandidate[]): Sample {
  return {
    configs: results.map(({ config }) => config),
    values: results.map((result) => valid.filter((other) => beats(other, result)).length),
  };
}

/** A result may lack a required number, and then says nothing about it. */
function valuesOf(name: string, valid: readonly ValidCandidate[]): Sample {
  const reporting = valid.filter((result) => !Number.isNaN(measuredValue(result, name)));
  return {
    configs: reporting.map(({ config }) => config),
    values: reporting.map((result) => measuredValue(result, name)),
  };
}

/** A noisy run's estimates come from a smooth model, and would make the results look more alike than they are. */
function measuredValue(result: ValidCandidate, name: string): number {
  return own(result.errors ? result.means : numbersOf(result), name) ?? NaN;
}

/** Any valid result beats a failure, and one that meets the requirements beats one that misses them. */
function beats(one: ValidCandidate, other: Candidate): boolean {
  if (!isValid(other)) return true;
  const misses = one.unmet.length - other.unmet.length;
  return misses === 0 ? dominates(one.point, other.point) : misses < 0;
}
