import type { Json } from '../../../base/json';
import type { Question } from '../../../engine/question';
import { reservationFor } from '../../../engine/reservation';
import type { Reservation } from '../../../models/call';
import { randomFrom } from '../../../numeric/random';
import { fromPoint } from '../../../problem/objectives';
import { domainOf } from '../../../problem/parameters/table';
import type { Config, Problem } from '../../../problem/schema';
import { freeFormParameters, randomConfig } from '../../../problem/space';
import { isFailed, type Insight, type Outcome } from '../../../run/candidate';
import { creationOf, type Recordable } from '../../../run/log/events';
import { stamped } from '../../../run/log/journal';
import type { Settings } from '../../../run/settings/settings';
import { foldWith } from '../../../run/state/fold';
import type { ParetoEvent } from '../events';
import { candidatesQuestion } from '../proposers/model/prompts/candidates';
import { constraintGuideQuestion } from '../proposers/model/prompts/constraint-guide';
import {
  failureInsightsQuestion,
  MOST_FAILURES_EXPLAINED,
} from '../proposers/model/prompts/failure-insights';
import { performanceInsightsQuestion } from '../proposers/model/prompts/performance-insights';
import type { ProposalRequest } from '../proposers/proposer';
import { PARETO_LOG } from '../state/fold';

/** The tokens that each kind of call uses. */
export interface CallSizes {
  readonly proposal: (count: number) => Reservation;
  readonly failureInsights: (count: number) => Reservation;
  readonly guide: Reservation;
  readonly performance: Reservation;
  /** What a call for a batch of candidates reserves before it is sent. */
  readonly reserved: Reservation;
}

/** The least and the most that prompts show and a model writes: numbers of candidates, and characters of text. */
const SHORT = {
  perToken: 4.5,
  front: 1,
  beaten: 0,
  failed: 0,
  reason: 20,
  diagnosis: 40,
  prose: 80,
  freeForm: 40,
};
const LONG = {
  perToken: 2.8,
  front: 5,
  beaten: 3,
  failed: 3,
  reason: 200,
  diagnosis: 300,
  prose: 900,
  freeForm: 1500,
};
type Lengths = typeof SHORT;

/** The characters of JSON around one candidate or diagnosis in a reply. */
const WRAPPING = 40;

/** The sizes with short and long prompts, and short and long replies. Under a ceiling, any mix may be an extreme. */
export function allCallSizes(problem: Problem, settings: Settings): CallSizes[] {
  return [SHORT, LONG].flatMap((prompts) => {
    const request = sampleRequest(problem, settings, prompts);
    return [SHORT, LONG].map((replies) => callSizes(request, prompts, replies));
  });
}

/** Measures the real prompts for a made-up run of the problem. */
function callSizes(request: ProposalRequest, prompts: Lengths, replies: Lengths): CallSizes {
  const { state } = request;
  const { problem, settings } = state;
  const reserved = (question: Question): Reservation =>
    reservationFor(question, state, { provider: 'compatible', name: '' });
  const used = (question: Question, answerLength: number): Reservation => {
    // Some providers count the reply's schema as input.
    const schema = prompts === LONG && question.schema ? JSON.stringify(question.schema) : '';
    return {
      inputTokens: (question.system + question.prompt + schema).length / prompts.perToken,
      outputTokens: Math.min(reserved(question).outputTokens, answerLength / replies.perToken),
    };
  };
  const perCandidate = JSON.stringify(sampleConfig(problem, replies)).length + replies.reason + WRAPPING;
  const failures = state.candidates.filter(isFailed);
  return {
    proposal: (count) => used(candidatesQuestion(request, Math.ceil(count)), count * perCandidate),
    failureInsights(count) {
      const length = Math.min(Math.ceil(count), MOST_FAILURES_EXPLAINED);
      const shown = Array.from({ length }).flatMap(() => failures.slice(0, 1));
      return used(failureInsightsQuestion(shown, request), shown.length * (replies.diagnosis + WRAPPING));
    },
    guide: used(constraintGuideQuestion(failures, request), replies.prose),
    performance: used(performanceInsightsQuestion(request), replies.prose),
    reserved: reserved(candidatesQuestion(request, Math.min(settings.batchSize, settings.population))),
  };
}

/** A request for offspring, in a run that has had one made-up round. */
function sampleRequest(problem: Problem, settings: Settings, lengths: Lengths): ProposalRequest {
  const round = stamped(madeUpRound(problem, lengths), 1, 0);
  return {
    state: foldWith(PARETO_LOG, [creationOf(problem, settings, 0), ...round]),
    generation: 1,
    round: 0,
    kind: 'offspring',
    wanted: 1,
    random: randomFrom(0),
    signal: new AbortController().signal,
    keepConstraints: (configs) => Promise.resolve(configs.map(() => true)),
  };
}

function sampleConfig({ parameters, example, seeds }: Problem, lengths: Lengths): Config {
  const freeForm = freeFormParameters(parameters);
  const bounded = Object.entries(parameters).filter(([name]) => !freeForm.includes(name));
  const texts = freeForm.map((name): [string, Json] => {
    const parameter = parameters[name];
    const given = JSON.stringify((example ?? seeds[0])?.[name] ?? '').length;
    const most = (parameter && domainOf(parameter).text?.maxLength) ?? Infinity;
    return [name, 'x'.repeat(Math.min(most, Math.max(given, lengths.freeForm)))];
  });
  return { ...randomConfig(Object.fromEntries(bounded), randomFrom(0)), ...Object.fromEntries(texts) };
}

function madeUpRound(problem: Problem, lengths: Lengths): Recordable<ParetoEvent>[] {
  const { objectives, requirements = [] } = problem;
  const config = sampleConfig(problem, lengths);
  const place = { generation: 1, round: 0 };
  const text = (length: number): Insight => ({ text: 'x'.repeat(length), source: 'model' });
  const valid = (first: number, others: number): Outcome => ({
    status: 'valid',
    objectives: fromPoint(
      objectives,
      objectives.map((_, axis) => (axis === 0 ? first : others) + 0.123),
    ),
    metrics: Object.fromEntries(requirements.map(({ name, min, max }) => [name, min ?? max ?? 0])),
  });
  const failure = { phase: 'evaluate', message: text(lengths.reason).text } as const;
  const outcomes = [
    ...Array.from({ length: lengths.failed }, (): Outcome => ({ status: 'failed', failure })),
    ...Array.from({ length: lengths.front }, (_, index) => valid(10 + index, 20 - index)),
    ...Array.from({ length: lengths.beaten }, () => valid(30, 30)),
  ];
  return [
    { type: 'round-proposed', ...place, kind: 'initial', proposals: [], unreadable: null },
    ...outcomes.flatMap((outcome, index): Recordable<ParetoEvent>[] => {
      const candidate = index + 1;
      const proposal = { config, author: 'random' as const, parents: [], reason: null };
      const verdict = { type: 'measure', evaluations: 1 } as const;
      return [
        { type: 'candidate-admitted', ...place, candidate, ...proposal, verdict },
        { type: 'evaluation-finished', generation: 1, candidate, measurement: 0, outcome, durationMs: 0 },
      ];
    }),
    {
      type: 'insights-written',
      ...place,
      provisional: false,
      failures: Array.from({ length: lengths.failed }, (_, index) => ({
        candidate: index + 1,
        insight: text(lengths.diagnosis),
      })),
      guide: lengths.failed > 0 ? text(lengths.prose) : null,
      performance: text(lengths.prose),
    },
  ];
}
