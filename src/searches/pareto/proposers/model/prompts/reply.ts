import { mapValues, type JsonObject } from '../../../../../base/json';
import { counted } from '../../../../../base/wording';
import { bullets, objectSchema, section, sections, sentenceSchema } from '../../../../../models/text/layout';
import { domainOf } from '../../../../../problem/parameters/table';
import type { Parameters } from '../../../../../problem/schema';
import { isHybrid } from '../../../../../run/settings/settings';
import type { RunState } from '../../../../../run/state/state';
import { BELIEF_FORMAT, BELIEF_TOKENS, beliefsReplySchema } from '../../../beliefs/model';
import type { Agenda } from '../agenda';

const MOST_POINTS = 5;
const POINTS_TOKENS = 500;
const DIAGNOSIS_TOKENS = 150;

/** What each key of a reply holds. The placeholders have no quotes, since small models copy a quoted one as their answer. */
export function formatSection({ problem, settings }: RunState): string {
  const config = Object.keys(problem.parameters).map((name) => `${JSON.stringify(name)}: VALUE`);
  const binding = problem.requirements?.length
    ? ', which requirements bind and what moves their numbers'
    : '';
  const keys = bullets([
    settings.failureInsights &&
      `"diagnoses": [{"id": NUMBER, "diagnosis": SENTENCE}]. For each failed candidate that you are asked about, which \
of its values caused the failure, and what change would make it valid. Do not just restate the message.`,
    settings.constraintGuide &&
      `"guide": a list of at most ${MOST_POINTS} short rules for staying valid, with limits in numbers where the evidence \
gives them. It replaces your last guide, so keep what still holds. A rule must not forbid a candidate that was valid.`,
    settings.performanceInsights &&
      `"insights": a list of at most ${MOST_POINTS} short sentences on which parameters move which objective and which \
way, which seem not to matter${binding}, and what is still open. It replaces your last insights, so keep what still holds.`,
    `"candidates": [{"config": {${config.join(', ')}}, "reason": SENTENCE, "parents": LIST}]. "config" has a value for \
every parameter that applies, within its range, and no other keys. "reason" is one sentence on what the candidate \
tries and what you expect of it. "parents" lists the ids of the results that it builds on, if any.`,
  ]);
  return section(
    'The keys of a reply (the last section says which to give this time)',
    sections(keys, isHybrid({ problem, settings }) ? BELIEF_FORMAT : ''),
  );
}

/** The keys that this call asks for. The analysis comes first, so that the candidates can draw on it. */
export function replySection({ failures, guideExamples, performance, beliefs, candidates }: Agenda): string {
  const keys = [
    failures.length > 0 && `"diagnoses" for the ids ${failures.map(({ id }) => id).join(', ')}`,
    guideExamples.length > 0 && '"guide"',
    performance && '"insights"',
    beliefs && '"beliefs"',
    `"candidates" with exactly ${counted(candidates, 'candidate')}`,
  ];
  return section('Your reply', `One JSON object with these keys, in this order:\n${bullets(keys)}`);
}

export function replySchema(parameters: Parameters, agenda: Agenda): JsonObject {
  const ids = agenda.failures.map(({ id }) => id);
  const exactly = (count: number, items: JsonObject): JsonObject => ({
    type: 'array',
    items,
    minItems: count,
    maxItems: count,
  });
  const points = { type: 'array', items: sentenceSchema(260), minItems: 1, maxItems: MOST_POINTS };
  const diagnosis = objectSchema({ id: { type: 'integer', enum: ids }, diagnosis: sentenceSchema(400) });
  const candidate = objectSchema({
    // A grammar can't follow `when`, so every value is asked for, and the inactive ones are dropped.
    config: objectSchema(mapValues(parameters, (parameter) => domainOf(parameter).forModel().schema)),
    reason: sentenceSchema(300),
    parents: { type: 'array', items: { type: 'integer' }, maxItems: 3 },
  });
  return objectSchema({
    ...(ids.length > 0 && { diagnoses: exactly(ids.length, diagnosis) }),
    ...(agenda.guideExamples.length > 0 && { guide: points }),
    ...(agenda.performance && { insights: points }),
    ...(agenda.beliefs && { beliefs: beliefsReplySchema(Object.keys(parameters)) }),
    candidates: exactly(agenda.candidates, candidate),
  });
}

export function answerTokensFor(parameters: Parameters, agenda: Agenda): number {
  const perCandidate = Object.entries(parameters).reduce(
    (sum, [name, parameter]) => sum + Math.ceil(name.length / 2) + 6 + domainOf(parameter).forModel().tokens,
    160,
  );
  const lists = Number(agenda.guideExamples.length > 0) + Number(agenda.performance);
  const notes =
    lists * POINTS_TOKENS + agenda.failures.length * DIAGNOSIS_TOKENS + (agenda.beliefs ? BELIEF_TOKENS : 0);
  return Math.min(32_000, 400 + notes + agenda.candidates * perCandidate);
}
