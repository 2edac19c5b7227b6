import { RETRY_CAUSES } from '../../../models/call';
import { isCeiling, type Stop } from '../../../run/limits/stop';
import type { Call } from '../../../run/state/calls';
import type { RunState } from '../../../run/state/state';
import { callKindOf } from '../../../searches/calls';

/** What is happening now, in two lines. */
export interface Activity {
  readonly tone: 'busy' | 'waiting' | 'idle' | 'trouble';
  readonly headline: string;
  readonly detail: string;
  /** The call whose reply may be streaming in. */
  readonly call?: number;
  /** When the next attempt is due. */
  readonly retryAt?: number;
}

/** How a search words its progress in the status line. */
export interface Progress {
  /** What a running run is doing, given the calls that are under way. */
  describeWork(state: RunState, calls: readonly Call[]): Pick<Activity, 'headline' | 'detail'>;
  describeFindings(state: RunState): string;
  /** Whether the run did better than its seeds, if the findings don't say so. */
  describeGain?(state: RunState): string | null;
}

export function needsAttention({ status, reason }: Stop): boolean {
  return (
    status !== 'completed' &&
    !['paused', 'interrupted', 'waiting', 'stepped', 'approval', 'reply'].includes(reason) &&
    !isCeiling(reason)
  );
}

/** A call that has an attempt under way no longer waits for a retry or for the network. */
export function activityOf(
  state: RunState,
  progress: Progress,
  now: number,
  underway?: ReadonlyMap<number, unknown> | null,
): Activity {
  if (state.stop) return afterStop(state, progress, state.stop);
  if (state.status === 'new') return { tone: 'busy', headline: 'Starting', detail: 'Loading the evaluator' };

  const calls = state.calls.slice(-10).filter(({ status }) => status === 'calling');
  const callRetries = calls
    .filter(({ id }) => !underway?.has(id))
    .flatMap(({ retries }) => retries.slice(-1));
  const [waiting] = [...callRetries, ...state.evaluationRetries.values()].flatMap(
    (retry) => waitOf(retry, now) ?? [],
  );
  if (waiting) return waiting;
  const call = calls.find((one) => !callKindOf(state.problem, one).partOfEvaluation);
  return { tone: 'busy', ...progress.describeWork(state, calls), call: call?.id };
}

function waitOf(retry: Call['retries'][number], now: number): Activity | null {
  if (retry.offline) {
    return {
      tone: 'waiting',
      headline: 'Waiting for the network',
      detail: 'The run goes on by itself when it is back.',
    };
  }
  if (retry.time + retry.delayMs <= now) return null;
  return {
    tone: 'waiting',
    headline: `Waiting to retry (${retry.attempt} of ${retry.maxRetries})`,
    detail: `${RETRY_CAUSES[retry.reason]}: ${retry.detail}`,
    retryAt: retry.time + retry.delayMs,
  };
}

function idle(headline: string, detail: string): Activity {
  return { tone: 'idle', headline, detail };
}

function afterStop(state: RunState, progress: Progress, stop: Stop): Activity {
  const { status, reason, message } = stop;
  const found = progress.describeFindings(state);
  const detail = [found, progress.describeGain?.(state)].filter(Boolean).join(' ');
  if (reason === 'stalled') return { tone: 'trouble', headline: 'Paused: nothing new to measure', detail };
  if (needsAttention(stop))
    return { tone: 'trouble', headline: status === 'failed' ? 'Failed' : 'Paused by an error', detail };
  if (reason === 'waiting')
    return idle(
      'Waiting for your results',
      'The candidates are kept, so you can close this tab and come back.',
    );
  if (reason === 'reply')
    return idle(
      "Waiting for your chat's reply",
      'The question is kept, so you can close this tab and come back.',
    );
  if (reason === 'interrupted')
    return idle('Paused', `The run was interrupted, and every result is kept. ${found}`);
  if (reason === 'tokens') return idle('The token limit is reached', message);
  if (reason === 'cost') return idle('The cost limit is reached', message);
  const allFailed = state.front.length === 0 && state.failed.length > 0;
  return { tone: allFailed ? 'trouble' : 'idle', headline: message.replace(/\.$/, ''), detail };
}
