import { counted } from '../../../../base/wording';
import type { Question } from '../../../../engine/question';
import { bullets, fenced, section, sections } from '../../../../models/text/layout';
import { BLOCK_END, BLOCK_START, blocksIn, isMarker, linesOf } from '../../../../problem/code/blocks';
import { codeParameters, versionsIn } from '../../../../problem/code/files';
import type { Candidate } from '../../../../run/candidate';
import type { RunState } from '../../../../run/state/state';
import { spaceOf } from '../../state/guidance';
import { guidanceOf, paretoStateOf } from '../../state/state';
import { brief } from '../model/prompts/brief';
import { leadersAmong, noiseSection } from '../model/prompts/evidence';
import { steeringSection } from '../model/prompts/steering';
import type { ProposalRequest } from '../proposer';
import { LARGEST_REWRITE } from './edits';
import { diffBetween, historySection, lastReplySection, remarksOn, resultOf } from './evidence';
import { parentOf, shownConfig, type Plan } from './plan';
import { ANSWER_TOKENS, EDIT_FORMAT } from './reply';

const OTHERS_SHOWN = 3;
const DIFF_LENGTH = 3000;
const MATE_DIFF_LENGTH = 12_000;

const SYSTEM = `You improve a program by editing it. Each version is measured, which is costly, so it must run, and \
must be worth measuring. A version is on the Pareto front when no other is at least as good in every objective and \
better in one. Solve the task itself: a gain that comes from fooling the measurement is worthless.`;

/** Gives a long part of the prompt, or for the log a note in its place. */
type Bulk = (what: string, text: () => string) => string;

/** The question for one plan. The log keeps it without the code and the diffs, which it has already. */
export function codeQuestion(request: ProposalRequest, plan: Plan): Question {
  const { state, kind } = request;
  const stable = sections(brief({ ...state.problem, parameters: spaceOf(state) }), formatSection(state));
  const prompt = (bulk: Bulk): string =>
    sections(
      stable,
      historySection(state),
      noiseSection(state),
      notesSections(state),
      othersSection(state, plan, bulk),
      parentSection(state, plan, bulk),
      lastReplySection(state),
      steeringSection(state),
      taskSection(request, plan),
    );
  return {
    kind,
    system: SYSTEM,
    prompt: prompt((_, text) => text()),
    promptForLog: prompt((what) => `[The log leaves out ${what}.]`),
    answerTokens: ANSWER_TOKENS,
    effort: state.settings.effort,
    stableLength: SYSTEM.length + stable.length,
  };
}

function formatSection({ problem, settings }: RunState): string {
  const files = codeParameters(problem.parameters);
  const isSmall = files.every(({ source }) =>
    blocksIn(linesOf(source)).every(({ from, to }) => to - from <= LARGEST_REWRITE),
  );
  const rules = bullets([
    'The lines under SEARCH must be copied from the parent, and must match one place only. Edits are made in their order.',
    files.some(({ source }) => isMarker(source)) &&
      `In a file with markers, only the lines between ${BLOCK_START} and ${BLOCK_END} may change.`,
    files.length > 1 && "Put the file's name on a line of its own before each edit.",
    isSmall &&
      'To replace all that may change in a file, give no edits, but the new code between fences of backticks, with its marker lines if it has any.',
    Object.keys(problem.parameters).length > files.length &&
      'The other parameters keep the values of the parent. To change some, add a line `VALUES: {"name": value}`.',
    settings.performanceInsights &&
      'End with a line `NOTES:` and at most 8 short points on which ideas were tried, how they did, and what is left to try. They replace your last notes, and are all that you will remember.',
  ]);
  return section(
    'How to reply',
    `Begin with a line \`IDEA:\` and one sentence on what you change and why. Then give one or more edits of the \
parent, which together make one new version:

${EDIT_FORMAT}

${rules}`,
  );
}

function notesSections(state: RunState): string {
  return sections(
    section('How to stay valid, from the person who runs this', guidanceOf(state).guide ?? ''),
    section('Your notes', state.settings.performanceInsights ? paretoStateOf(state).performance?.text : ''),
  );
}

/** The mate's differences from the parent, and what a few others changed in their own parents. */
function othersSection(state: RunState, { parent, mate, failed }: Plan, bulk: Bulk): string {
  if (failed) return '';
  if (parent && mate) {
    const diff = bulk('the diff', () => diffBetween(state, parent.config, mate.config, MATE_DIFF_LENGTH));
    return section(
      `Candidate ${mate.id}, to cross with the parent`,
      `${resultOf(state, mate)}\nThis diff would turn the parent into it:\n${diff}`,
    );
  }
  const isEdit = (one: Candidate): boolean =>
    one !== parent && one.author !== 'builtin' && one.parents.length > 0 && one.refused === undefined;
  const siblings = state.candidates.filter((one) => isEdit(one) && one.parents[0] === parent?.id);
  const others = new Set([
    ...siblings.slice(-1),
    ...leadersAmong(state, OTHERS_SHOWN).filter(isEdit),
    ...state.candidates
      .slice(-2 * OTHERS_SHOWN)
      .filter(isEdit)
      .reverse(),
  ]);
  const entries = [...others].slice(0, OTHERS_SHOWN).flatMap((one) => {
    const base = parentOf(state, one);
    if (!base) return [];
    const diff = bulk('the diff', () => diffBetween(state, base.config, one.config, DIFF_LENGTH));
    return `Candidate ${one.id}, as a diff from ${base.id}: ${resultOf(state, one)}\n${diff}`;
  });
  return section('Other versions, to learn from (do not edit these)', entries.join('\n\n'));
}

function parentSection(state: RunState, plan: Plan, bulk: Bulk): string {
  // A refused edit changed nothing, so its candidate has the code on which it was tried.
  const shown = plan.failed && plan.failed.refused === undefined ? plan.failed : plan.parent;
  const files = versionsIn(state.problem.parameters, shownConfig(state, plan)).map(
    ({ file, text }) => `${file}\n${bulk(`the code of ${file}`, () => fenced(text.replace(/\r?\n$/, '')))}`,
  );
  const about = shown ? [`Result: ${resultOf(state, shown)}`, remarksOn(state, shown)] : [];
  return section(`The parent${shown ? ` (candidate ${shown.id})` : ''}`, sections(...files, ...about));
}

function taskSection({ state, affordable = Infinity }: ProposalRequest, plan: Plan): string {
  const left =
    affordable < Infinity && `The budget has room to measure ${counted(affordable, 'more version')}.`;
  return section('Your task', [aimOf(state, plan), left].filter(Boolean).join('\n'));
}

function aimOf({ problem, front }: RunState, { parent, mate, failed }: Plan): string {
  const idea = failed?.reason ? ` Its idea was: ${failed.reason}` : '';
  if (failed?.refused !== undefined)
    return `Your last reply was refused, and none of its edits was made.${idea}\n${failed.refused}\nGive all of its edits again, mended.`;
  if (failed)
    return `The parent failed, as shown above.${idea}\nFind the cause and mend it. Keep the idea if it is sound. Under IDEA, state the whole idea of the mended version, and not only the repair.`;
  if (mate)
    return `Cross the parent with candidate ${mate.id}: edit the parent so that it has the strengths of both.`;
  if (!parent) return 'No version has been valid yet. Edit the parent so that it is.';
  if (parent.unmet.length > 0)
    return `The parent misses the requirements on ${parent.unmet.join(', ')}. Edit it so that it meets them all.`;
  const goal =
    problem.objectives.length > 1
      ? 'so that it extends the front: better in one objective, at as little cost in the others as can be'
      : 'so that it beats the best result';
  const why = front.some(({ id }) => id === parent.id)
    ? ''
    : 'The parent is not on the front. It was chosen for variety, since its approach may lead further than those of the leaders.\n';
  return `${why}Edit the parent ${goal}. Try an idea that has not been tried. Where small steps have stopped paying, change the method.`;
}
