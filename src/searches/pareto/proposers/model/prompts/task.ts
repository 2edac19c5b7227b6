import { counted } from '../../../../../base/wording';
import { bullets, section } from '../../../../../models/text/layout';
import { isFailed } from '../../../../../run/candidate';
import { isHybrid } from '../../../../../run/settings/settings';
import { candidatesIn } from '../../../../../run/state/generations';
import type { RunState } from '../../../../../run/state/state';
import { roundsWithCalls } from '../../../calls';
import { allMissRequirements, hasValidCandidate } from '../../../margins';
import { guidanceOf } from '../../../state/state';
import type { ProposalRequest } from '../../proposer';
import type { Agenda } from '../agenda';

/** So few seeds say little about which parameters matter, so the first call still asks for the model's best guesses. */
const FEW_SEEDS = 3;
/** After so many calls a hybrid's surrogate refines the front well enough, and the model is more use in leaving it. */
const CALLS_FOR_GUESSES = 3;

/** What is left of the run, and what the candidates of this call should aim at. */
export function taskSection(request: ProposalRequest, { candidates: count }: Agenda): string {
  const { generation, round } = request;
  const ask = `Propose ${counted(count, 'new candidate')}${count > 1 ? ', the most promising first' : ''}.`;
  return section(
    `Your task (generation ${generation}, round ${round + 1})`,
    `${[whatIsLeft(request, count), ask].filter(Boolean).join(' ')}\n${bullets(aims(request, count))}`,
  );
}

function whatIsLeft({ state, generation, affordable = Infinity }: ProposalRequest, count: number): string {
  const { generations } = state.settings;
  const limits = [
    affordable < Infinity && `The budget has room to measure ${counted(affordable, 'more candidate')}.`,
    affordable < count && 'Any that you give past that number only stand in for those that are not measured.',
    generations !== null &&
      (generation < generations
        ? `The run ends after generation ${generations}.`
        : 'This is the last generation.'),
    isHybrid(state) &&
      'A statistical surrogate shares the measurements with you, and may pass over some of yours.',
  ];
  return limits.filter(Boolean).join(' ');
}

function aims(request: ProposalRequest, count: number): (string | false)[] {
  const { state } = request;
  const required = Boolean(state.problem.requirements?.length);
  const fresh =
    state.candidates.length > 0 &&
    'Check each against the results: one that equals a row of the table is thrown away.';
  if (!hasValidCandidate(state))
    return [...(state.failed.length > 0 ? TOWARDS_VALID : firstAims(state, required)), fresh];
  if (allMissRequirements(state)) return [...TOWARDS_THE_LIMITS, lessonOfFailures(state), fresh];
  if (state.candidates.length <= FEW_SEEDS && roundsWithCalls(state, 1).length === 0)
    return [...firstAims(state, required), fresh];
  const isExperimenting =
    isHybrid(state) &&
    roundsWithCalls(state, CALLS_FOR_GUESSES).length === CALLS_FOR_GUESSES &&
    !isNearEnd(request, count);
  if (isExperimenting)
    return [...EXPERIMENTS, required && 'Each must meet every requirement.', lessonOfFailures(state), fresh];
  return [
    'Work out from the results which parameters matter, and combine the best values of those, also where no row has them together.',
    coversFront(state) &&
      'Look for a config that is close to the best in every objective at once, and push each end of the front further. A tiny gain in one objective at a large loss in another adds almost nothing.',
    required &&
      'Each must meet every requirement. The best configs often lie just inside a limit, so trade a wide margin for better objectives.',
    isNearEnd(request, count)
      ? 'The run is about to end, so there is no time to follow up an experiment. Give only candidates that could improve the front themselves.'
      : 'Do not stake everything on one idea. Give about a third of the candidates to something unexplored that could be much better, or to the opposite of an assumption that no result has tested. Small steps in parameters that hardly matter teach nothing.',
    lessonOfFailures(state),
    fresh,
  ];
}

function firstAims(state: RunState, required: boolean): (string | false)[] {
  return [
    `Begin with the config that you expect to be best${coversFront(state) ? ' over all the objectives together' : ''}.`,
    coversFront(state) &&
      'Then give the ends of the front: for each objective, the config that you expect to be best in it, and as good as it can be in the others.',
    'Think through how each parameter acts on what is measured here. Where more is simply better or worse, go to the end of its range, and do not settle for a usual default.',
    'Where you are unsure how an important parameter acts, set it differently between candidates, so that the results decide. Give none that you expect to be poor.',
    required && 'Each must meet every requirement.',
  ];
}

const EXPERIMENTS = [
  'The surrogate refines the present front by itself, so leave small steps to it, and changes to parameters that hardly matter. Your part is to find a region that is much better, which it would miss.',
  'Work out which parameters matter, and which combinations of their values no row has. Give each candidate such a combination, or a value far from those tried, with all else as good as you can make it. Only your first two are likely to be measured.',
  'A value that was only tried in poor results may have been let down by another parameter, and an effect often peaks in the middle or turns round when another parameter changes. Try such a value in a member of the front before you write it off.',
];

const TOWARDS_VALID = [
  'Nothing has been valid yet, and that comes before the objectives. Work out from the messages what failed, and stay well clear of every limit that they name.',
  'Make the candidates differ in what you suspect, so that one of them gets through even if your diagnosis is wrong.',
];

const TOWARDS_THE_LIMITS = [
  'No candidate has met all the requirements yet, and that comes before the objectives.',
  'Start from the nearest candidates: work out which parameters move each number that is missed, and change them far enough to close the gap without losing the requirements that are met.',
];

/** One objective has no front to cover, and a user's aim names the part that matters. */
function coversFront(state: RunState): boolean {
  return state.problem.objectives.length > 1 && guidanceOf(state).aim === null;
}

function isNearEnd({ state, generation, affordable = Infinity }: ProposalRequest, count: number): boolean {
  return affordable <= count + 1 || generation === state.settings.generations;
}

function lessonOfFailures(state: RunState): string | false {
  return (
    candidatesIn(state, roundsWithCalls(state, 1)).some(isFailed) &&
    'Where one of your last candidates failed, keep its idea if that was good, and change what made it fail.'
  );
}
