import { counted } from '../../../../../base/wording';
import type { Question } from '../../../../../engine/question';
import { sections } from '../../../../../models/text/layout';
import type { ProposalKind } from '../../../../../run/state/generations';
import type { RunState } from '../../../../../run/state/state';
import { allMissRequirements } from '../../../margins';
import type { ProposalRequest } from '../../proposer';
import { dominatedSection, frontSection, learntSections, missesSection } from './evidence';
import { lastRoundSections, wentWrong } from './last-round';
import { proposalQuestion } from './proposal';

const PARENTS_SHOWN = 5;
const PARENTS_SHOWN_IN_REPAIR = 3;

const NO_COPIES = 'A config that equals one above is thrown away, so change at least one value in each.';

const DIFFERENT_AIMS =
  'Give each a different aim: push one end of the front further, fill a gap between two members, combine what makes two of them good, or try a promising region that nothing has touched.';
const AT_THE_LIMITS =
  'Each must meet every requirement. The best configs often lie just inside a limit, so trade a wide margin for better objectives.';
const TOWARDS_THE_LIMITS =
  'No candidate has met all the requirements yet, and that comes before the objectives. Start from the nearest candidates: work out which parameters move each number that is missed, and change them far enough to close the gap without losing the requirements that are met.';

/** The aim of a round, with what the requirements add to it. While no candidate meets them, they replace it. */
function withRequirements(state: RunState, aim: string): string {
  if (!state.problem.requirements?.length) return aim;
  if (state.front.length > 0) return `${aim} ${AT_THE_LIMITS}`;
  return allMissRequirements(state) ? TOWARDS_THE_LIMITS : aim;
}

type Prompt = (state: RunState, count: number) => { evidence: string; task: string };

/** Asks for first candidates, while none is valid. */
const initial: Prompt = (state, count) => ({
  evidence: sections(learntSections(state), lastRoundSections(state)),
  task: `Nothing valid has been measured yet. Propose ${counted(count, 'first candidate')} that an expert would expect \
to work${state.problem.requirements?.length ? ' and to meet every requirement' : ''}. Make them clearly different from each other: favour each objective in turn, and balance them in the rest.`,
});

/** Asks for candidates bred from the front. */
const offspring: Prompt = (state, count) => ({
  evidence: sections(
    learntSections(state),
    lastRoundSections(state),
    dominatedSection(state),
    missesSection(state, PARENTS_SHOWN),
    frontSection(state, PARENTS_SHOWN),
  ),
  task: `Propose ${counted(count, 'new candidate')} that could join the front${state.front.length > 0 ? ' or beat its members' : ''}. \
${withRequirements(state, DIFFERENT_AIMS)} ${NO_COPIES}`,
});

/** Asks again, in a generation that is short of valid candidates. */
function repair(aim: string): Prompt {
  const lesson =
    'Avoid what went wrong in the last round: keep the idea behind a failed candidate if it was good, and change what made it fail. ';
  return (state, count) => ({
    evidence: sections(
      learntSections(state),
      dominatedSection(state),
      missesSection(state, PARENTS_SHOWN_IN_REPAIR),
      frontSection(state, PARENTS_SHOWN_IN_REPAIR),
      lastRoundSections(state),
    ),
    task: `This generation needs more valid candidates. Propose ${counted(count, 'new candidate')}. \
${wentWrong(state) ? lesson : ''}${withRequirements(state, aim)} ${NO_COPIES}`,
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
