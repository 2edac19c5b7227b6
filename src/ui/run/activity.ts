import { compareWithSeeds, describeSeeds } from '../../analysis/seeds';
import { counted, shorten } from '../../base/wording';
import { RETRY_CAUSES } from '../../models/call';
import { isFailed } from '../../run/candidate';
import { groupByCause } from '../../run/causes';
import { isCeiling, type Stop } from '../../run/limits/stop';
import type { Call } from '../../run/state/calls';
import { candidateById, pendingIn } from '../../run/state/candidates';
import type { RunState } from '../../run/state/state';
import { callKindOf } from '../../searches/calls';
import { evolutionIn, evolutionOf } from '../../searches/prompt/state/state';
import { formatNumber } from '../controls/format';
import { doingOf, findingsOf } from '../prompt/progress';
import { generationName } from './moment';

/** What is happening now, in two lines. */
export interface Activity {
  readonly mood: 'busy' | 'waiting' | 'resting' | 'trouble';
  readonly headline: string;
  readonly detail: string;
  /** The call whose reply may be streaming in. */
  readonly call?: number;
  /** When the next attempt is due. */
  readonly retryAt?: number;
}

export function needsAttention({ status, reason }: Stop): boolean {
  return (
    status !== 'completed' &&
    !['paused', 'interrupted', 'waiting', 'stepped', 'approval'].includes(reason) &&
    !isCeiling(reason)
  );
}

/** `streaming` is the call whose reply is arriving, which has plainly stopped waiting. */
export function activityOf(state: RunState, now: number, streaming?: number): Activity {
  if (state.stop) return afterStop(state, state.stop);
  const generation = state.generations.at(-1);
  if (state.status === 'new') return { mood: 'busy', headline: 'Starting', detail: 'Loading the evaluator' };

  const calls = state.calls.slice(-10).filter(({ status }) => status === 'calling');
  const waiting = calls.flatMap((call) =>
    call.id === streaming && !call.retries.at(-1)?.delayMs ? [] : (waitOf(call.retries.at(-1), now) ?? []),
  );
  for (const retry of state.evaluationRetries.values()) waiting.push(...[waitOf(retry, now) ?? []].flat());
  if (waiting[0]) return waiting[0];
  if (evolutionIn(state)) {
    const detail = `${generationName(generation?.index ?? 0, true)}. ${findingsOf(evolutionOf(state))}`;
    return {
      mood: 'busy',
      headline: doingOf(evolutionOf(state)),
      detail,
      call: calls.find(({ kind }) => !callKindOf(state.problem, { kind }).partOfEvaluation)?.id,
    };
  }
  const [call] = calls;
  if (call) {
    const purposes = new Intl.ListFormat('en-GB').format(
      calls.map(({ kind }) => callKindOf(state.problem, { kind }).purpose),
    );
    const detail = `${generationName(call.generation)}${call.round > 0 ? `, round ${call.round + 1}` : ''}: waiting for the reply`;
    return { mood: 'busy', headline: `Calling the model for ${purposes}`, detail, call: call.id };
  }

  const again = [...state.requeued.keys()].flatMap((id) => candidateById(state, id) ?? []);
  const running = (again.length > 0 ? again : pendingIn(state)).filter(({ status }) => status === 'running');
  const index = (generation?.index ?? 0) + (generation?.finished ? 1 : 0);
  const detail = generation ? generationName(index) : 'The first results come next';
  const headline =
    running.length > 0
      ? `Evaluating ${counted(running.length, 'candidate')}`
      : 'Choosing the next candidates';
  return { mood: 'busy', headline, detail };
}

function waitOf(retry: Call['retries'][number] | undefined, now: number): Activity | null {
  if (retry?.offline) {
    return {
      mood: 'waiting',
      headline: 'Waiting for the network',
      detail: 'The run goes on by itself when it is back.',
    };
  }
  if (!retry || retry.time + retry.delayMs <= now) return null;
  return {
    mood: 'waiting',
    headline: `Waiting to retry (${retry.attempt} of ${retry.maxRetries})`,
    detail: `${RETRY_CAUSES[retry.reason]}: ${retry.detail}`,
    retryAt: retry.time + retry.delayMs,
  };
}

function describeFront({
  front,
  problem: {
    objectives: [only, other],
  },
}: RunState): string {
  if (other || !only) return `${counted(front.length, 'candidate')} on the front.`;
  return `The best ${only.name} is ${formatNumber(front[0]?.objectives[only.name] ?? NaN)}${only.unit ? ` ${only.unit}` : ''}.`;
}

function whyNoFront({ candidates }: RunState): string {
  const [commonest] = groupByCause(candidates.filter(isFailed));
  const example = commonest?.candidates[0]?.failure.message;
  return example
    ? `No candidate is valid. The most common failure: ${shorten(example, 200)}`
    : 'Nothing has been measured.';
}

function afterStop(state: RunState, stop: Stop): Activity {
  const seeds = evolutionIn(state) ? null : compareWithSeeds(state);
  const found = evolutionIn(state)
    ? findingsOf(evolutionOf(state))
    : state.front.length > 0
      ? describeFront(state)
      : whyNoFront(state);
  const detail = seeds && state.candidates.length > seeds.valid ? `${found} ${describeSeeds(seeds)}` : found;
  if (needsAttention(stop))
    return { mood: 'trouble', headline: stop.status === 'failed' ? 'Failed' : 'Paused by an error', detail };
  if (stop.reason === 'waiting') {
    return {
      mood: 'resting',
      headline: 'Waiting for your results',
      detail: 'The candidates are kept, so you can close this tab and come back.',
    };
  }
  if (stop.reason === 'interrupted') {
    return {
      mood: 'resting',
      headline: 'Paused',
      detail: `The run was interrupted, and every result is kept. ${found}`,
    };
  }
  if (stop.reason === 'tokens' || stop.reason === 'cost') {
    return {
      mood: 'resting',
      headline: `The ${stop.reason === 'cost' ? 'cost' : 'token'} limit is reached`,
      detail: stop.message,
    };
  }
  const barren = state.front.length === 0 && state.failed.length > 0;
  return { mood: barren ? 'trouble' : 'resting', headline: stop.message.replace(/\.$/, ''), detail };
}
