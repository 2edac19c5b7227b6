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
import type { RunState } from '../../../run/state/state';
import type { ParetoEvent } from '../events';
import { constraintGuideQuestion } from '../proposers/model/prompts/constraint-guide';
import {
  failureInsightsQuestion,
  MOST_FAILURES_EXPLAINED,
} from '../proposers/model/prompts/failure-insights';
import { initialQuestion } from '../proposers/model/prompts/initial';
import { offspringQuestion } from '../proposers/model/prompts/offspring';
import { performanceInsightsQuestion } from '../proposers/model/prompts/performance-insights';
import type { ProposalRequest } from '../proposers/proposer';
import { PARETO_LOG } from '../state/fold';

export interface CallSize {
  readonly used: Reservation;
  readonly reserved: Reservation;
}

export interface CallSizes {
  /** The first call of a run without seeds. */
  readonly opening: (count: number) => CallSize;
  readonly proposal: (count: number) => CallSize;
  readonly failureInsights: (count: number) => CallSize;
  readonly guide: CallSize;
  readonly performance: CallSize;
}

/** The two ends of what a run's prompts show and its model writes. Texts are measured in characters. */
const MANNERS = {
  terse: {
    perToken: 4.5,
    front: 1,
    beaten: 0,
    failed: 0,
    reason: 20,
    diagnosis: 40,
    prose: 80,
    freeForm: 40,
  },
  wordy: {
    perToken: 2.8,
    front: 5,
    beaten: 3,
    failed: 3,
    reason: 200,
    diagnosis: 300,
    prose: 900,
    freeForm: 1500,
  },
};
type Style = keyof typeof MANNERS;
type Manner = (typeof MANNERS)[Style];

/** The JSON around one candidate or diagnosis in a reply. */
const WRAPPING = 40;

/** The sizes with short and long prompts, and short and long replies. Under a ceiling, any mix may be an extreme. */
export function allCallSizes(problem: Problem, settings: Settings): CallSizes[] {
  const styles = ['terse', 'wordy'] as const;
  return styles.flatMap((prompts) => styles.map((replies) => callSizes(problem, settings, prompts, replies)));
}

/** The tokens of each kind of call, from the real prompts for a made-up run of the problem. */
function callSizes(problem: Problem, settings: Settings, style: Style, replies: Style): CallSizes {
  const manner = MANNERS[style];
  const answering = MANNERS[replies];
  const config = sampleConfig(problem, manner);
  const empty = requestIn(stateAfter(problem, settings, []));
  const later = requestIn(stateAfter(problem, settings, madeUpRound(problem, config, manner)));
  const { state } = later;
  const sized = (question: Question, answer: number): CallSize => {
    // Some providers count the reply's schema as input.
    const schema = style === 'wordy' && question.schema ? JSON.stringify(question.schema) : '';
    const reserved = reservationFor(question, state, { provider: 'compatible', name: '' });
    const inputTokens = (question.system + question.prompt + schema).length / manner.perToken;
    return {
      used: { inputTokens, outputTokens: Math.min(reserved.outputTokens, answer / answering.perToken) },
      reserved,
    };
  };
  const perCandidate = JSON.stringify(sampleConfig(problem, answering)).length + answering.reason + WRAPPING;
  const failures = state.candidates.filter(isFailed);
  return {
    opening: remembered((count) => sized(initialQuestion(empty, count), count * perCandidate)),
    proposal: remembered((count) => sized(offspringQuestion(later, count), count * perCandidate)),
    failureInsights: remembered((count) => {
      const shown = Array.from({ length: Math.min(count, MOST_FAILURES_EXPLAINED) }, () =>
        failures.slice(0, 1),
      ).flat();
      return sized(failureInsightsQuestion(shown, later), shown.length * (answering.diagnosis + WRAPPING));
    }),
    guide: sized(constraintGuideQuestion(failures, later), answering.prose),
    performance: sized(performanceInsightsQuestion(later), answering.prose),
  };
}

function remembered(size: (count: number) => CallSize): (count: number) => CallSize {
  const known = new Map<number, CallSize>();
  return (count) => {
    const found = known.get(count) ?? size(count);
    known.set(count, found);
    return found;
  };
}

function sampleConfig({ parameters, example, seeds }: Problem, manner: Manner): Config {
  const freeForm = freeFormParameters(parameters);
  const bounded = Object.entries(parameters).filter(([name]) => !freeForm.includes(name));
  const texts = freeForm.map((name): [string, Json] => {
    const parameter = parameters[name];
    const given = JSON.stringify((example ?? seeds[0])?.[name] ?? '').length;
    const most = (parameter && domainOf(parameter).text?.maxLength) ?? Infinity;
    return [name, 'x'.repeat(Math.min(most, Math.max(given, manner.freeForm)))];
  });
  return { ...randomConfig(Object.fromEntries(bounded), randomFrom(0)), ...Object.fromEntries(texts) };
}

function madeUpRound({ objectives }: Problem, config: Config, manner: Manner): Recordable<ParetoEvent>[] {
  const place = { generation: 1, round: 0 };
  const text = (length: number): Insight => ({ text: 'x'.repeat(length), source: 'model' });
  const valid = (first: number, others: number): Outcome => ({
    status: 'valid',
    objectives: fromPoint(
      objectives,
      objectives.map((_, axis) => (axis === 0 ? first : others) + 0.123),
    ),
  });
  const failure = { phase: 'evaluate', message: text(manner.reason).text } as const;
  const outcomes = [
    ...Array.from({ length: manner.failed }, (): Outcome => ({ status: 'failed', failure })),
    ...Array.from({ length: manner.front }, (_, index) => valid(10 + index, 20 - index)),
    ...Array.from({ length: manner.beaten }, () => valid(30, 30)),
  ];
  return [
    { type: 'round-proposed', ...place, kind: 'initial', proposals: [], unreadable: null },
    ...outcomes.flatMap((outcome, index): Recordable<ParetoEvent>[] => {
      const candidate = index + 1;
      const proposal = { config, author: 'random' as const, parents: [], reason: null };
      return [
        {
          type: 'candidate-admitted',
          ...place,
          candidate,
          ...proposal,
          verdict: { type: 'measure', evaluations: 1 },
        },
        { type: 'evaluation-finished', generation: 1, candidate, measurement: 0, outcome, durationMs: 0 },
      ];
    }),
    {
      type: 'insights-written',
      ...place,
      provisional: false,
      failures: Array.from({ length: manner.failed }, (_, index) => ({
        candidate: index + 1,
        insight: text(manner.diagnosis),
      })),
      guide: manner.failed > 0 ? text(manner.prose) : null,
      performance: text(manner.prose),
    },
  ];
}

function stateAfter(
  problem: Problem,
  settings: Settings,
  events: readonly Recordable<ParetoEvent>[],
): RunState {
  return foldWith(PARETO_LOG, [creationOf(problem, settings, 0), ...stamped(events, 1, 0)]);
}

function requestIn(state: RunState): ProposalRequest {
  return {
    ...{ state, generation: 1, round: 0, kind: 'offspring', wanted: 1 },
    random: randomFrom(0),
    signal: new AbortController().signal,
    keepConstraints: (configs) => Promise.resolve(configs.map(() => true)),
  };
}
