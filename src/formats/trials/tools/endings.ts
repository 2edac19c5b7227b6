import { counted } from '../../../base/wording';
import type { Ending } from './contract';

export const COMPLETE: Ending = { status: 'complete' };

/** `what` follows the count, as in "2 trials had not ended". */
export function leftOut(noun: string, what: string): Ending {
  const note = (count: number): string =>
    `${counted(count, noun)} ${what}, and ${count === 1 ? 'is' : 'are'} left out.`;
  return { status: 'left out', note };
}

export const UNFINISHED = leftOut('trial', 'had not ended');

/** The ending of a run in a tracker such as MLflow. A killed run's last numbers are not its result. */
export function endingOfRun(state: string | undefined, tool: string): Ending {
  const word = state ?? 'finished';
  if (word === 'finished' || word === '-') return COMPLETE;
  if (/^(?:running|scheduled|pending|preempting)$/.test(word)) return UNFINISHED;
  return /^(?:killed|preempted)$/.test(word)
    ? { status: 'stopped', reason: `The run was ${word} in ${tool}.` }
    : { status: 'failed', reason: `the run's state in ${tool} is ${word}` };
}
