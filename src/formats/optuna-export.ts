import { asText, own, type Json } from '../base/json';
import { faultIn } from '../problem/config';
import { isRange, levelCount, valueAtLevel } from '../problem/parameters/values';
import type { Parameter } from '../problem/schema';
import { hasResult, type Candidate } from '../run/candidate';
import type { RunState } from '../run/state/state';

const OPS = { createStudy: 0, setSystemAttribute: 3, createTrial: 4 };
const STATES = { complete: 1, failed: 3 };

interface Distribution {
  readonly json: string;
  /** How Optuna stores a value: a choice as its index. */
  readonly stored: (value: Json) => number;
}

/** A journal for `optuna.load_study`, with a trial for each candidate that has a result. */
export function asOptunaJournal(
  { problem, time, spans }: RunState,
  candidates: readonly Candidate[],
): string {
  const { name, parameters, objectives } = problem;
  const settled = candidates.filter(hasResult);
  const distributions = Object.entries(parameters).map(
    ([key, parameter]) =>
      [
        key,
        parameter,
        distributionOf(
          parameter,
          settled.flatMap(({ config }) => asText(own(config, key) ?? '')),
        ),
      ] as const,
  );
  const spanOf = new Map(spans.map((span) => [span.candidate, span]));
  const dated = (moment: number): string => new Date(moment).toISOString().replace('Z', '000');
  const trials = settled.map((candidate) => {
    const { id, generation, author, config } = candidate;
    // Optuna refuses a value that its distribution lacks, and a refused config may have one.
    const used = distributions.filter(
      ([key, parameter]) => Object.hasOwn(config, key) && !faultIn(key, parameter, own(config, key) ?? null),
    );
    const { time: end = time, durationMs = 0 } = spanOf.get(id) ?? {};
    return {
      ...{
        op_code: OPS.createTrial,
        study_id: 0,
        datetime_start: dated(end - durationMs),
        datetime_complete: dated(end),
      },
      state: candidate.status === 'valid' ? STATES.complete : STATES.failed,
      values:
        candidate.status === 'valid'
          ? objectives.map((objective) => candidate.objectives[objective.name])
          : null,
      distributions: Object.fromEntries(used.map(([key, , { json }]) => [key, json])),
      params: Object.fromEntries(used.map(([key, , { stored }]) => [key, stored(own(config, key) ?? null)])),
      user_attrs: {
        ...(candidate.status === 'valid' && candidate.metrics),
        candidate: id,
        generation,
        author,
        ...(candidate.status === 'failed' && { failure: candidate.failure.message }),
      },
    };
  });
  return [
    {
      op_code: OPS.createStudy,
      study_name: name,
      directions: objectives.map(({ goal }) => (goal === 'min' ? 1 : 2)),
    },
    {
      op_code: OPS.setSystemAttribute,
      study_id: 0,
      system_attr: { 'study:metric_names': objectives.map((objective) => objective.name) },
    },
    ...trials,
  ]
    .map(({ op_code, ...rest }) => `${JSON.stringify({ op_code, worker_id: 'paretoscope', ...rest })}\n`)
    .join('');
}

/** A text or a structure becomes a choice among those that were tried. */
function distributionOf(parameter: Parameter, texts: readonly string[]): Distribution {
  const json = (name: string, attributes: object): string => JSON.stringify({ name, attributes });
  if (isRange(parameter)) {
    const { type, low, step = type === 'int' ? 1 : null } = parameter;
    const high = step === null ? parameter.high : valueAtLevel(parameter, levelCount(parameter) - 1);
    // Optuna has no steps on a log scale.
    const log = parameter.log === true && step === (type === 'int' ? 1 : null);
    return {
      json: json(type === 'int' ? 'IntDistribution' : 'FloatDistribution', { low, high, step, log }),
      stored: Number,
    };
  }
  const free = parameter.type === 'text' || parameter.type === 'json';
  const choices: readonly Json[] = free
    ? [...new Set(texts)]
    : parameter.type === 'bool'
      ? [false, true]
      : parameter.choices;
  return {
    json: json('CategoricalDistribution', { choices }),
    stored: (value) => choices.indexOf(free ? asText(value) : value),
  };
}
