import { counted } from '../../../../../base/wording';
import type { Question } from '../../../../../engine/question';
import { sections } from '../../../../../models/text/layout';
import type { ProposalKind } from '../../../../../run/state/generations';
import type { RunState } from '../../../../../run/state/state';
import type { ProposalRequest } from '../../proposer';
import { dominatedSection, frontSection, learntSections } from './evidence';
import { lastRoundSections, wentWrong } from './last-round';
import { proposalQuestion } from './proposal';

const PARENTS_SHOWN = 5;
const PARENTS_SHOWN_IN_REPAIR = 3;

const NO_COPIES = 'A config that equals one above is thrown away, so change at least one value in each.';

type Prompt = (state: RunState, count: number) => { evidence: string; task: string };

/** Asks for first candidates, while the front is empty. */
const initial: Prompt = (state, count) => ({
  evidence: sections(learntSections(state), lastRoundSections(state)),
  task: `Nothing valid has been measured yet. Propose ${counted(count, 'first candidate')} that an expert would expect \
to work. Make them clearly different from each other: favour each objective in turn, and balance them in the rest.`,
});

/** Asks for candidates bred from the front. */
const offspring: Prompt = (state, count) => ({
  evidence: sections(
    learntSections(state),
    lastRoundSections(state),
    dominatedSection(state),
    frontSection(state, PARENTS_SHOWN),
  ),
  task: `Propose ${counted(count, 'new candidate')} that could join the front or beat its members. Give each a \
different aim: push one end of the front further, fill a gap between two members, combine what makes two of \
them good, or try a promising region that nothing has touched. ${NO_COPIES}`,
});

/** Asks again, in a generation that is short of valid candidates. */
function repair(aim: string): Prompt {
  const lesson =
    'Avoid what went wrong in the last round: keep the idea behind a failed candidate if it was good, and change what made it fail. ';
  return (state, count) => ({
    evidence: sections(
      learntSections(state),
      dominatedSection(state),
      frontSection(state, PARENTS_SHOWN_IN_REPAIR),
      lastRoundSections(state),
    ),
    task: `This generation needs more valid candidates. Propose ${counted(count, 'new candidate')}. \
${wentWrong(state) ? lesson : ''}${aim} ${NO_COPIES}`,
  });
}

const PROMPTS: Readonly<Record<ProposalKind, Prompt>> = {
  initial,
  offspring,
  'initial-repair': repair(
    'Being valid comes first: if in doubt, stay well clear of any limit. Then cover trade-offs that are still missing.',
  ),
  'offspring-repair': repair(
    'Start from the members of the front, which are known to be valid, and aim to extend it or to fill its gaps.',
  ),
};

/** Asks for so many candidates, with the prompt that suits the kind of round. */
export function candidatesQuestion(request: ProposalRequest, count: number): Question {
  const { evidence, task } = PROMPTS[request.kind](request.state, count);
  return proposalQuestion(request, count, evidence, task);
}
