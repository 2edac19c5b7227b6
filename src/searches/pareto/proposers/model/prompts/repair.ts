import { counted } from '../../../../../base/wording';
import type { Question } from '../../../../../engine/question';
import { sections } from '../../../../../models/text/layout';
import type { ProposalRequest } from '../../proposer';
import { dominatedSection, frontSection, learntSections } from './evidence';
import { lastRoundSections, wentWrong } from './last-round';
import { NO_COPIES, proposalQuestion } from './proposal';

const PARENTS_SHOWN = 3;

/** Asks again, in a generation that began with an empty front and is short of valid candidates. */
export function initialRepairQuestion(request: ProposalRequest, count: number): Question {
  return repairQuestion(
    request,
    count,
    'Being valid comes first: if in doubt, stay well clear of any limit. Then cover trade-offs that are still missing.',
  );
}

/** Asks again, in a generation of offspring that is short of valid candidates. */
export function offspringRepairQuestion(request: ProposalRequest, count: number): Question {
  return repairQuestion(
    request,
    count,
    'Start from the members of the front, which are known to be valid, and aim to extend it or to fill its gaps.',
  );
}

function repairQuestion(request: ProposalRequest, count: number, aim: string): Question {
  const { state } = request;
  const lesson = wentWrong(state)
    ? 'Avoid what went wrong in the last round: keep the idea behind a failed candidate if it was good, and change what made it fail. '
    : '';
  return proposalQuestion(
    request,
    count,
    sections(
      learntSections(state),
      dominatedSection(state),
      frontSection(state, PARENTS_SHOWN),
      lastRoundSections(state),
    ),
    `This generation needs more valid candidates. Propose ${counted(count, 'new candidate')}. ${lesson}${aim} \
${NO_COPIES}`,
  );
}
