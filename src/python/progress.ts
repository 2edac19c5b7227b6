import { counted, rounded } from '../base/wording';
import { isFailed } from '../run/candidate';
import type { RunState } from '../run/state/state';
import type { Run } from '../searches/run';
import type { Channel } from './channel';

const INTERVAL_MS = 100;

/** Sends what the progress bar shows, at most ten times a second and at each start and stop. */
export function reportProgress(run: Run, channel: Channel): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const send = (): void => {
    clearTimeout(timer);
    timer = undefined;
    const { state } = run;
    const { problem, evaluations, settings } = state;
    channel.notify('progress', {
      name: problem.name,
      done: evaluations,
      total: settings.budget,
      text: standing(state),
    });
  };
  let sent = 0;
  run.on('*', ({ type }) => {
    // A function that runs on the main thread keeps Python from drawing, so the bar must be current when one begins.
    const due = type === 'evaluation-finished' && performance.now() - sent >= INTERVAL_MS;
    if (due) sent = performance.now();
    if (due || type === 'run-started' || type === 'run-stopped') send();
    else timer ??= setTimeout(send, INTERVAL_MS);
  });
}

function standing({ problem, front, candidates }: RunState): string {
  const [only, other] = problem.objectives;
  const best = only && !other && front[0]?.objectives[only.name];
  const failed = candidates.filter(isFailed).length;
  return [
    typeof best === 'number' ? `best ${only?.name} ${rounded(best)}` : `${front.length} on the front`,
    ...(failed > 0 ? [counted(failed, 'failure')] : []),
  ].join(', ');
}
