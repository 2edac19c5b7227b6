import { bestIn } from '../../../analysis/best';
import { describeNearest } from '../../../analysis/requirements';
import { compareWithSeeds, describeSeeds } from '../../../analysis/seeds';
import { describeNoise, varies } from '../../../analysis/uncertainty';
import { counted, shorten } from '../../../base/wording';
import { isExcluded, isFailed } from '../../../run/candidate';
import { groupByCause } from '../../../run/causes';
import { isNoisy } from '../../../run/noise/state';
import type { Call } from '../../../run/state/calls';
import { candidateById, pendingIn } from '../../../run/state/candidates';
import type { RunState } from '../../../run/state/state';
import { callKindOf } from '../../../searches/calls';
import { heldBack } from '../../../searches/pareto/noise/confirm';
import { describeRemeasuring } from '../../../searches/pareto/noise/progress';
import { formatNumber } from '../../controls/format';
import { generationName } from '../moment';
import type { Progress } from './activity';

export const PARETO_PROGRESS: Progress = { describeWork, describeFindings, describeGain };

function describeWork(state: RunState, calls: readonly Call[]): { headline: string; detail: string } {
  const [call] = calls;
  if (call) {
    const purposes = new Intl.ListFormat('en-GB').format(
      calls.map((one) => callKindOf(state.problem, one).purpose),
    );
    const detail = `${generationName(call.generation)}${call.round > 0 ? `, round ${call.round + 1}` : ''}`;
    return { headline: `Calling the model for ${purposes}`, detail };
  }

  const remeasuring = describeRemeasuring(state);
  if (remeasuring) return remeasuring;

  const generation = state.generations.at(-1);
  const again = [...state.requeued.keys()].flatMap((id) => candidateById(state, id) ?? []);
  const running = (again.length > 0 ? again : pendingIn(state)).filter(({ status }) => status === 'running');
  const index = (generation?.index ?? 0) + (generation?.finished ? 1 : 0);
  const place = generation ? generationName(index) : 'The first results come next';
  const noise = describeNoiseAndReserve(state);
  const detail = noise ? `${place}. ${noise}` : place;
  const headline =
    running.length > 0
      ? `Evaluating ${counted(running.length, 'candidate')}`
      : 'Choosing the next candidates';
  return { headline, detail };
}

function describeFindings(state: RunState): string {
  const { front, problem } = state;
  const [only, other] = problem.objectives;
  if (front.length === 0) return describeNearest(state) ?? whyNoFront(state);
  if (other || !only) return `${counted(front.length, 'candidate')} on the front.`;
  return `The best ${only.name} is ${varies(state, only.name) ? 'about ' : ''}${formatNumber(bestIn(state)?.objectives[only.name] ?? NaN)}${only.unit ? ` ${only.unit}` : ''}.`;
}

function whyNoFront({ candidates }: RunState): string {
  if (candidates.some(isExcluded)) return 'No result applies to the problem as it stands.';
  const [commonest] = groupByCause(candidates.filter(isFailed));
  const example = commonest?.candidates[0]?.failure.message;
  return example
    ? `No candidate is valid. The most common failure: ${shorten(example, 200)}`
    : 'Nothing has been measured.';
}

function describeNoiseAndReserve(state: RunState): string | null {
  const noise = describeNoise(state);
  const held = heldBack(state);
  return noise && held > 0 ? `${noise} ${held} evaluations are held back to confirm a gain.` : noise;
}

/** The verdict of a noisy run has a card of its own, so the status line tells of the noise. */
function describeGain(state: RunState): string | null {
  if (isNoisy(state)) return describeNoiseAndReserve(state);
  const seeds = compareWithSeeds(state);
  return seeds && state.candidates.length > seeds.valid ? describeSeeds(state) : null;
}
