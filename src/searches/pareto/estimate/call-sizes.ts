import type { Json } from '../../../base/json';
import { reservationFor } from '../../../engine/asking/reservation';
import type { Reservation } from '../../../models/call';
import { expectedThinking } from '../../../models/thinking';
import { randomFrom } from '../../../numeric/random';
import { fromPoint } from '../../../problem/objectives';
import { domainOf } from '../../../problem/parameters/table';
import type { Config, Problem } from '../../../problem/schema';
import { freeFormParameters, randomConfig } from '../../../problem/space';
import type { Insight, Outcome, Proposal } from '../../../run/candidate';
import { creationOf, type Recordable } from '../../../run/log/events';
import { stamped } from '../../../run/log/journal';
import type { Settings } from '../../../run/settings/settings';
import { foldWith } from '../../../run/state/fold';
import type { ParetoEvent } from '../events';
import { agendaFor } from '../proposers/model/agenda';
import { fullBatch } from '../proposers/model/batch';
import { proposalQuestion } from '../proposers/model/prompts/proposal';
import { MOST_ROWS } from '../proposers/model/prompts/results';
import type { ProposalRequest } from '../proposers/proposer';
import { PARETO_LOG } from '../state/fold';

/** The tokens that a call uses and reserves, when the run has so many results and it asks for `count` candidates. */
export type CallSize = (results: number, count: number) => { used: Reservation; reserved: Reservation };

/** The least and the most that prompts show and a model writes: numbers of candidates, and characters of text. */
const SHORT = {
  perToken: 4.5,
  front: 1,
  fails: false,
  reason: 20,
  diagnosis: 40,
  prose: 80,
  freeForm: 40,
  briefing: 0,
  beliefs: 0,
};
const LONG = {
  // A table of numbers has few characters to a token.
  perToken: 2.5,
  front: 6,
  fails: true,
  reason: 200,
  diagnosis: 300,
  prose: 900,
  freeForm: 1500,
  briefing: 3500,
  beliefs: 2200,
};
type Lengths = typeof SHORT;

/** The characters of JSON around one candidate or diagnosis in a reply. */
const WRAPPING = 40;
/** A briefing and the candidates that were passed over show about this many configs. */
const CONFIGS_IN_BRIEFING = 6;
/** Prompts are measured for these numbers of results, and stop growing at the last. */
const RESULTS_SAMPLED = [0, 4, 8, 16, 40, MOST_ROWS];

/** The sizes with short and long prompts, and short and long replies. Under a ceiling, any mix may be an extreme. */
export function allCallSizes(problem: Problem, settings: Settings): CallSize[] {
  return [SHORT, LONG].flatMap((prompts) => {
    const sampleAt = remembering((results: number) => sampleRequest(problem, settings, prompts, results));
    return [SHORT, LONG].map((replies): CallSize => {
      const sizesAt = remembering((results: number) =>
        remembering((count: number) => sizeOf(sampleAt(results), count, prompts, replies)),
      );
      return (given, count) => {
        const results = Math.min(given, MOST_ROWS);
        const low = RESULTS_SAMPLED.findLast((sampled) => sampled <= results) ?? 0;
        const high = RESULTS_SAMPLED.find((sampled) => sampled >= results) ?? MOST_ROWS;
        const [from, to] = [sizesAt(low)(count), sizesAt(high)(count)];
        const share = (results - low) / (high - low || 1);
        return {
          used: between(from.used, to.used, share),
          reserved: between(from.reserved, to.reserved, share),
        };
      };
    });
  });
}

function remembering<Result>(compute: (key: number) => Result): (key: number) => Result {
  const known = new Map<number, Result>();
  return (key) => {
    const result = known.get(key) ?? compute(key);
    known.set(key, result);
    return result;
  };
}

function between(from: Reservation, to: Reservation, share: number): Reservation {
  return {
    inputTokens: from.inputTokens + share * (to.inputTokens - from.inputTokens),
    outputTokens: from.outputTokens + share * (to.outputTokens - from.outputTokens),
  };
}

/** Measures the real prompt for a made-up run of the problem. */
function sizeOf(
  request: ProposalRequest,
  count: number,
  prompts: Lengths,
  replies: Lengths,
): ReturnType<CallSize> {
  const { state } = request;
  const agenda = agendaFor({ ...request, random: randomFrom(0) }, count);
  const question = proposalQuestion(request, agenda);
  const { effort, maxOutputTokens } = state.settings;
  const thinking = expectedThinking(effort, replies === LONG ? 'high' : 'low');
  // Under a ceiling, a call makes do with about the room for thinking that the model needs.
  const reserved = reservationFor({ ...question, effort: null }, state, { provider: 'compatible', name: '' });
  reserved.outputTokens = maxOutputTokens ?? reserved.outputTokens + thinking;
  // Some providers count the reply's schema as input.
  const schema = prompts === LONG ? JSON.stringify(question.schema) : '';
  const answer =
    count * (JSON.stringify(sampleConfig(state.problem, replies, 0)).length + replies.reason + WRAPPING) +
    agenda.failures.length * (replies.diagnosis + WRAPPING) +
    (Number(agenda.guideExamples.length > 0) + Number(agenda.performance)) * replies.prose +
    (agenda.beliefs ? replies.beliefs : 0);
  const used = {
    inputTokens: (question.system + question.prompt + schema).length / prompts.perToken,
    outputTokens: Math.min(reserved.outputTokens, answer / replies.perToken + thinking),
  };
  return { used, reserved };
}

/** A request in a run that has so many made-up results. */
function sampleRequest(
  problem: Problem,
  settings: Settings,
  lengths: Lengths,
  results: number,
): ProposalRequest {
  const events = stamped(results > 0 ? madeUpRound(problem, settings, lengths, results) : [], 1, 0);
  const configs = CONFIGS_IN_BRIEFING * JSON.stringify(sampleConfig(problem, lengths, 0)).length;
  const isBriefed = settings.proposer === 'hybrid' && results > 0 && lengths.briefing > 0;
  return {
    state: foldWith(PARETO_LOG, [creationOf(problem, settings, 0), ...events]),
    generation: 1,
    round: 0,
    kind: 'offspring',
    wanted: 1,
    briefing: isBriefed ? 'x'.repeat(lengths.briefing + configs) : '',
    random: randomFrom(0),
    signal: new AbortController().signal,
    keepConstraints: (given) => Promise.resolve(given.map(() => true)),
  };
}

function sampleConfig({ parameters, example, seeds }: Problem, lengths: Lengths, index: number): Config {
  const freeForm = freeFormParameters(parameters);
  const bounded = Object.entries(parameters).filter(([name]) => !freeForm.includes(name));
  const texts = freeForm.map((name): [string, Json] => {
    const parameter = parameters[name];
    const given = JSON.stringify((example ?? seeds[0])?.[name] ?? '').length;
    const most = (parameter && domainOf(parameter).text?.maxLength) ?? Infinity;
    return [name, 'x'.repeat(Math.min(most, Math.max(given, lengths.freeForm)))];
  });
  return { ...randomConfig(Object.fromEntries(bounded), randomFrom(index)), ...Object.fromEntries(texts) };
}

function madeUpRound(
  problem: Problem,
  settings: Settings,
  lengths: Lengths,
  results: number,
): Recordable<ParetoEvent>[] {
  const { objectives, requirements = [] } = problem;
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
  const failed: Outcome = {
    status: 'failed',
    failure: { phase: 'evaluate', message: text(lengths.reason).text },
  };
  const made = Array.from({ length: results }, (_, index) => {
    const rank = lengths.fails ? index / 2 : index;
    const proposal: Proposal = {
      config: sampleConfig(problem, lengths, index),
      // The reasons of the surrogate's candidates are not shown.
      author: lengths === SHORT && index > 0 ? 'builtin' : 'model-initial',
      parents: [],
      reason: text(lengths.reason).text,
    };
    const outcome = rank % 1 ? failed : rank < lengths.front ? valid(10 + rank, 20 - rank) : valid(30, 30);
    return { candidate: index + 1, proposal, outcome };
  });
  // The model has explained all but the last batch.
  const explained = made.slice(0, -fullBatch(settings));
  const insights = {
    failures: explained.flatMap(({ candidate, outcome }) =>
      outcome === failed ? [{ candidate, insight: text(lengths.diagnosis) }] : [],
    ),
    guide: lengths.fails ? text(lengths.prose) : null,
    performance: text(lengths.prose),
  };
  const proposals = made.map(({ proposal }) => proposal);
  const verdict = { type: 'measure', evaluations: 1 } as const;
  const events = made.map(({ candidate, proposal, outcome }): Recordable<ParetoEvent>[] => [
    { type: 'candidate-admitted', ...place, candidate, ...proposal, verdict },
    { type: 'evaluation-finished', generation: 1, candidate, measurement: 0, outcome, durationMs: 0 },
  ]);
  return [
    { type: 'round-proposed', ...place, kind: 'initial', proposals, unreadable: null },
    ...events.slice(0, explained.length).flat(),
    ...(explained.length > 0
      ? [{ type: 'insights-written', ...place, provisional: false, ...insights } as const]
      : []),
    ...events.slice(explained.length).flat(),
  ];
}
