import { candidateResult } from '../analysis/result';
import { noiseIn } from '../analysis/uncertainty';
import { runVerdict } from '../analysis/verdicts';
import { asText, indexOfValue, mapValues, own, type Json } from '../base/json';
import { faultIn } from '../problem/config';
import { comparedValue, lossName, type Values } from '../problem/objectives';
import { domainOf, type Parameter } from '../problem/parameters/table';
import { combined, marginOf, type Requirement } from '../problem/requirements';
import { hasNumbers, isFailed, isStopped, whyExcluded, type Candidate } from '../run/candidate';
import type { RunState } from '../run/state/state';
import { reportsOf } from '../run/steps/state';
import { searchFor } from '../searches/table';
import { OP, STATES } from './trials/optuna/replay';

interface Distribution {
  readonly json: string;
  /** How Optuna stores a value: a choice as its index. */
  readonly stored: (value: Json) => number;
}

/** A journal for `optuna.load_study`, with a trial for each candidate that has a result. */
export function asOptunaJournal(state: RunState, candidates: readonly Candidate[]): string {
  const { name, parameters, objectives } = state.problem;
  const requirements = combined(state.problem.requirements ?? []);
  // Optuna only minimises and maximises, so it gets the distance from a target, with the value beside it.
  const targeted = objectives.filter(({ goal }) => goal === 'target').map((objective) => objective.name);
  const settled = candidates.filter((one) => hasNumbers(one) || isFailed(one) || isStopped(one));
  const columns = Object.entries(parameters).map(([key, parameter]) => {
    const texts = settled.flatMap(({ config }) =>
      Object.hasOwn(config, key) ? asText(own(config, key) ?? null) : [],
    );
    return { key, parameter, ...distributionOf(parameter, texts) };
  });
  const spanOf = new Map(state.spans.map((span) => [span.candidate, span]));
  const dated = (moment: number): string => new Date(moment).toISOString().replace('Z', '000+00:00');
  const trials = settled.map((candidate) => {
    const { id, generation, author, config } = candidate;
    const valid = candidate.status === 'valid';
    // Optuna ranks all complete trials together, so one from an earlier set-up, or an excluded one, counts as pruned.
    const outdated = valid && candidate.outdated;
    const excluded = candidate.status === 'excluded';
    // Optuna refuses a value that its distribution lacks, and a refused config may have one.
    const used = columns.filter(
      ({ key, parameter }) =>
        Object.hasOwn(config, key) && !faultIn(key, parameter, own(config, key) ?? null),
    );
    const { time: end = state.time, durationMs = 0 } = spanOf.get(id) ?? {};
    return journalLine(OP.createTrial, {
      study_id: 0,
      datetime_start: dated(end - durationMs),
      datetime_complete: dated(end),
      state: STATES.indexOf(
        outdated || excluded || isStopped(candidate) ? 'PRUNED' : valid ? 'COMPLETE' : 'FAIL',
      ),
      values:
        valid && !outdated
          ? objectives.map((objective) => comparedValue(objective, candidate.means[objective.name] ?? NaN))
          : null,
      ...(objectives.length === 1 && { intermediate_values: intermediateValues(state, candidate) }),
      distributions: Object.fromEntries(used.map(({ key, json }) => [key, json])),
      params: Object.fromEntries(used.map(({ key, stored }) => [key, stored(own(config, key) ?? null)])),
      ...(valid &&
        requirements.length > 0 && {
          system_attrs: { constraints: requirements.map((one) => constraintOf(one, candidate.means)) },
        }),
      user_attrs: {
        ...(valid && mapValues(candidate.metrics, (_, key) => own(candidate.means, key))),
        ...(valid && Object.fromEntries(targeted.map((key) => [key, candidate.means[key]]))),
        ...(valid && noiseIn(state) && noiseAttributes(state, candidate)),
        ...searchFor(state.problem).candidateResult?.(state, id),
        ...(outdated && { outdated: candidate.means }),
        ...(excluded && { ...candidate.means, excluded: whyExcluded(state.problem, candidate) }),
        ...(isStopped(candidate) && { stopped_at: candidate.stop.step }),
        candidate: id,
        generation,
        author,
        ...(candidate.status === 'failed' && { failure: candidate.failure.message }),
      },
    });
  });
  const verdict = runVerdict(state);
  const directions = objectives.map(({ goal }) => (goal === 'max' ? 2 : 1));
  const names = objectives.map(lossName);
  const lists = mapValues(parameters, (parameter) => (domainOf(parameter).items ? parameter : undefined));
  return [
    journalLine(OP.createStudy, { study_name: name, directions }),
    journalLine(OP.setStudySystemAttr, { study_id: 0, system_attr: { 'study:metric_names': names } }),
    ...(verdict ? [journalLine(OP.setStudyUserAttr, { study_id: 0, user_attr: { verdict } })] : []),
    ...(requirements.length > 0
      ? [journalLine(OP.setStudyUserAttr, { study_id: 0, user_attr: { requirements } })]
      : []),
    ...(Object.keys(lists).length > 0
      ? [journalLine(OP.setStudyUserAttr, { study_id: 0, user_attr: { lists } })]
      : []),
    ...trials,
  ].join('');
}

/** The curve of the first objective, by step. Optuna keeps curves only in a study with one objective. */
function intermediateValues(state: RunState, { id, sameAs }: Candidate): Values | undefined {
  const [objective] = state.problem.objectives;
  const entries = reportsOf(state, sameAs ?? id).flatMap(({ step, values }) => {
    const value = objective && own(values, objective.name);
    return objective && value !== undefined ? [[step, comparedValue(objective, value)] as const] : [];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** How far a value is outside its limits, which is at most 0 inside them. JSON has no infinity, so a missing one gives 1. */
function constraintOf(requirement: Requirement, values: Values): number {
  const margin = marginOf(requirement, values);
  return margin === -Infinity ? 1 : -margin;
}

/** A trial's values are what was measured, so the estimates of a noisy run go beside them. */
function noiseAttributes(state: RunState, candidate: Candidate): object {
  const { measurements, estimates } = candidateResult(state, candidate);
  return { measurements, estimates };
}

function journalLine(code: number, fields: object): string {
  return `${JSON.stringify({ op_code: code, worker_id: 'paretoscope', ...fields })}\n`;
}

/** A text or a structure becomes a choice among those that were tried. */
function distributionOf(parameter: Parameter, texts: readonly string[]): Distribution {
  const json = (name: string, attributes: object): string => JSON.stringify({ name, attributes });
  const { range, choices } = domainOf(parameter);
  if (range) {
    const { low, whole, step = null } = range;
    const high = range.closest(range.high);
    // Optuna has no steps on a log scale.
    const log = range.log && step === (whole ? 1 : null);
    return {
      json: json(whole ? 'IntDistribution' : 'FloatDistribution', { low, high, step, log }),
      stored: Number,
    };
  }
  // A study that goes on must declare the same order: that of the problem, and false before true.
  const options: readonly Json[] = (choices?.numeric ? choices.listed : choices?.sorted) ?? [
    ...new Set(texts),
  ];
  return {
    json: json('CategoricalDistribution', { choices: options }),
    stored: (value) => indexOfValue(options, choices ? value : asText(value)),
  };
}
