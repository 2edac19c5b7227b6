import type { JsonObject } from '../../../../../base/json';
import { counted } from '../../../../../base/wording';
import type { Question } from '../../../../../engine/question';
import { objectSchema, section, sections, sentenceSchema } from '../../../../../models/text/layout';
import { domainOf, type Parameter } from '../../../../../problem/parameters/table';
import type { Parameters } from '../../../../../problem/schema';
import { hasValidCandidate } from '../../../margins';
import { spaceOf } from '../../../state/guidance';
import type { ProposalRequest } from '../../proposer';
import { brief } from './brief';
import { showConfig } from './evidence';
import { steeringSection } from './steering';

const SYSTEM = `You propose candidates for an optimisation with several objectives. Each measurement is costly, \
so every candidate must be valid, new and worth measuring. A candidate is on the Pareto front when no other is \
at least as good in every objective and better in one. Draw on what you know about the subject, and trust the \
measurements where they disagree with it. You answer with JSON only.`;

const REASON_LENGTH = 300;

/** The frame that the four kinds of proposal share: the problem, the evidence, the task, the reply's shape. */
export function proposalQuestion(
  request: ProposalRequest,
  count: number,
  evidence: string,
  task: string,
): Question {
  const { state, kind, generation, round } = request;
  const { example } = state.problem;
  const parameters = spaceOf(state);
  const parents = hasValidCandidate(state)
    ? '"parents" lists the numbers of the candidates above that it builds on.'
    : '"parents" is an empty list.';
  const prompt = sections(
    brief({ ...state.problem, parameters }),
    section("A config's shape (do not propose this one)", example && showConfig(example)),
    request.briefing ?? '',
    evidence,
    steeringSection(state),
    section(`Your task (generation ${generation}, round ${round + 1})`, task),
    // The placeholders have no quotes, since small models copy a quoted one as their answer.
    section(
      'Your reply',
      `One JSON object with exactly ${counted(count, 'candidate')}:
{"candidates": [{"config": {${Object.keys(parameters)
        .map((name) => `${JSON.stringify(name)}: VALUE`)
        .join(', ')}}, "reason": SENTENCE, "parents": LIST}]}
"config" has a value for every parameter that applies, within its range, and no other keys. \
"reason" is one sentence on what this candidate tries and what you expect of it. ${parents}`,
    ),
  );
  const perCandidate = Object.entries(parameters).reduce((sum, entry) => sum + tokensFor(...entry), 160);
  const answerTokens = Math.min(32_000, 400 + count * perCandidate);
  return { kind, system: SYSTEM, prompt, schema: replySchema(parameters, count), answerTokens };
}

function tokensFor(name: string, parameter: Parameter): number {
  return Math.ceil(name.length / 2) + 6 + domainOf(parameter).forModel().tokens;
}

function replySchema(parameters: Parameters, count: number): JsonObject {
  const values = Object.entries(parameters).map(
    ([name, parameter]) => [name, domainOf(parameter).forModel().schema] as const,
  );
  const candidate = objectSchema({
    // A grammar can't follow `when`, so every value is asked for, and the inactive ones are dropped.
    config: objectSchema(Object.fromEntries(values)),
    reason: sentenceSchema(REASON_LENGTH),
    parents: { type: 'array', items: { type: 'integer' }, maxItems: 3 },
  });
  return objectSchema({ candidates: { type: 'array', items: candidate, minItems: count, maxItems: count } });
}
