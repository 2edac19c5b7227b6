import type { Question } from '../../../../../engine/question';
import { section, sections } from '../../../../../models/text/layout';
import { beliefsForModel } from '../../../beliefs/model';
import { spaceOf } from '../../../state/guidance';
import type { ProposalRequest } from '../../proposer';
import type { Agenda } from '../agenda';
import { brief } from './brief';
import {
  detailSection,
  failureSection,
  frontSection,
  noiseSection,
  notesSections,
  showConfig,
} from './evidence';
import { answerTokensFor, formatSection, replySchema, replySection } from './reply';
import { resultsSection } from './results';
import { steeringSection } from './steering';
import { taskSection } from './task';
import { trackRecordSections } from './track-record';
import { unexploredSection } from './unexplored';

const SYSTEM = `You choose the configs that an optimisation measures next. Each measurement is costly, so every \
candidate must be valid, new and worth measuring. A candidate is on the Pareto front when no other is at least as \
good in every objective and better in one. The run is judged by the hypervolume of its front when it ends: both \
the best value of each objective and the candidates that are good in all of them count. Draw on what you know \
about the subject, and trust the measurements where they disagree with it. An engineer reads what you write, so be \
brief, name parameters and values, and say when something is a guess. You answer with JSON only.`;

/** The one question that a model is asked. What is the same in every call comes first, where a provider can cache it. */
export function proposalQuestion(request: ProposalRequest, agenda: Agenda): Question {
  const { state, kind } = request;
  const { example } = state.problem;
  const parameters = spaceOf(state);
  const stable = sections(
    brief({ ...state.problem, parameters }),
    section("A config's shape (do not propose this one)", example && showConfig(example)),
    formatSection(state),
  );
  const prompt = sections(
    stable,
    resultsSection(state),
    noiseSection(state),
    frontSection(state),
    detailSection(state),
    failureSection(state, agenda),
    notesSections(state),
    section('Beliefs, and what the results say about them', beliefsForModel(state)),
    trackRecordSections(state),
    unexploredSection(state),
    request.briefing ?? '',
    steeringSection(state),
    taskSection(request, agenda),
    replySection(agenda),
  );
  const schema = replySchema(parameters, agenda);
  return {
    kind,
    system: SYSTEM,
    prompt,
    schema,
    answerTokens: answerTokensFor(parameters, agenda),
    effort: state.settings.effort,
    stableLength: SYSTEM.length + stable.length,
  };
}
