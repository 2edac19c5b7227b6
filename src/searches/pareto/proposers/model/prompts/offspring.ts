import { counted } from '../../../../../base/wording';
import type { Question } from '../../../../../engine/question';
import { sections } from '../../../../../models/text/layout';
import type { ProposalRequest } from '../../proposer';
import { dominatedSection, frontSection, learntSections } from './evidence';
import { lastRoundSections } from './last-round';
import { NO_COPIES, proposalQuestion } from './proposal';

const PARENTS_SHOWN = 5;

/** Asks for candidates bred from the front. */
export function offspringQuestion(request: ProposalRequest, count: number): Question {
  const { state } = request;
  return proposalQuestion(
    request,
    count,
    sections(
      learntSections(state),
      lastRoundSections(state),
      dominatedSection(state),
      frontSection(state, PARENTS_SHOWN),
    ),
    `Propose ${counted(count, 'new candidate')} that could join the front or beat its members. Give each a \
different aim: push one end of the front further, fill a gap between two members, combine what makes two of \
them good, or try a promising region that nothing has touched. ${NO_COPIES}`,
  );
}
