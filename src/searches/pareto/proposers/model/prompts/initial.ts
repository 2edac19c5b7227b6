import { counted } from '../../../../../base/wording';
import type { Question } from '../../../../../engine/question';
import { sections } from '../../../../../models/text/layout';
import type { ProposalRequest } from '../../proposer';
import { learntSections } from './evidence';
import { lastRoundSections } from './last-round';
import { proposalQuestion } from './proposal';

/** Asks for first candidates, while the front is empty. */
export function initialQuestion(request: ProposalRequest, count: number): Question {
  const { state } = request;
  return proposalQuestion(
    request,
    count,
    sections(learntSections(state), lastRoundSections(state)),
    `Nothing valid has been measured yet. Propose ${counted(count, 'first candidate')} that an expert would expect \
to work. Make them clearly different from each other: favour each objective in turn, and balance them in the rest.`,
  );
}
