import type { ReactNode } from 'react';
import {
  describeQueue,
  ownWorkers,
  type QueueStatus,
  type WorkerStatus,
} from '../../evaluators/queue/status';
import { Notice } from '../controls/Notice';
import { formatDuration } from '../controls/format';
import './timeline.css';

export function Workers({ queue, run }: { queue: QueueStatus; run?: string }): ReactNode {
  const workers = queue.connected ? ownWorkers(queue) : [];
  const doing = ({ id, runningMs }: WorkerStatus['jobs'][number]): string =>
    `${run && id.startsWith(`${run}-`) ? `#${parseInt(id.slice(run.length + 1))}` : 'another run'}, ${formatDuration(runningMs)}`;
  return (
    <section className="stack tight" aria-label="Workers">
      <Notice warm={workers.length === 0 || workers.some(({ trouble }) => trouble)}>
        {describeQueue(queue)}
      </Notice>
      <ul className="workers figures">
        {workers.map(({ name, slots, jobs, trouble }, index) => (
          <li key={index}>
            <span className={jobs.length > 0 ? 'key front' : 'key pending'} />
            <span title={name}>{name}</span>
            <span className="faint">
              {jobs.map(doing).join('; ') || (slots > 0 ? 'idle' : trouble ? 'in trouble' : 'leaving')}
            </span>
          </li>
        ))}
      </ul>
    </section>
  );
}
