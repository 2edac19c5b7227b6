import type { ReactNode } from 'react';
import { counted, shorten } from '../../base/wording';
import type { StopReason } from '../../run/limits/stop';
import type { RunRecord } from '../../storage/database';
import type { RunSummary } from '../../storage/summary';
import { UNSAVED } from '../../storage/tabs';
import { hrefOf } from '../app/route';
import { formatDollars, formatTime } from '../controls/format';
import './runs.css';
import { useStoredRuns } from './store';

interface Props {
  readonly runs: readonly RunRecord[];
  readonly action?: (run: RunRecord) => ReactNode;
}

export function RunList({ runs, action }: Props): ReactNode {
  const driven = useStoredRuns((stored) => stored.driven);
  const unsaved = useStoredRuns((stored) => stored.unsaved);
  return (
    <ul className="card run-list">
      {runs.map((run) => {
        const { problem, proposer, stopReason, frontSize, updatedAt } = run.summary;
        const stop = unsaved.has(run.id) ? UNSAVED : { reason: stopReason, message: run.summary.stopMessage };
        const { label, tone = '' } = statusOf(stop.reason, driven.has(run.id));
        const facts = [
          problem !== run.name && problem,
          stopReason !== 'imported' && proposer,
          formatTime(updatedAt),
        ];
        return (
          <li key={run.id}>
            <Thumbnail summary={run.summary} />
            <div className="run-name">
              <a href={hrefOf({ page: 'run', id: run.id })}>{run.name}</a>
              <p className="faint">{facts.filter(Boolean).join(' · ')}</p>
              {tone === 'warm' && stop.message && <p className="field-error">{shorten(stop.message, 200)}</p>}
            </div>
            <div className="run-facts figures">
              <span>
                <span className={`badge ${tone}`}>{label}</span>
              </span>
              <span>{progressOf(run.summary)}</span>
              <span>{frontSize > 0 ? `front of ${frontSize}` : 'no front'}</span>
              <span>{costOf(run.summary)}</span>
            </div>
            {action && <div className="run-action">{action(run)}</div>}
          </li>
        );
      })}
    </ul>
  );
}

interface Status {
  readonly label: string;
  readonly tone?: 'accent' | 'warm';
}

const PAUSED: Status = { label: 'Paused' };
const COMPLETED: Status = { label: 'Completed' };
const NEEDS_YOU: Status = { label: 'Needs you', tone: 'warm' };

/** A warm status is shown with the stop's own message. */
const STATUSES: Readonly<Record<StopReason, Status>> = {
  generations: COMPLETED,
  exhausted: COMPLETED,
  converged: COMPLETED,
  target: COMPLETED,
  patience: COMPLETED,
  candidates: COMPLETED,
  stopped: { label: 'Stopped' },
  imported: { label: 'Imported' },
  budget: { label: 'Budget spent' },
  tokens: { label: 'Token limit' },
  cost: { label: 'Cost limit' },
  time: { label: 'Time limit' },
  paused: PAUSED,
  interrupted: PAUSED,
  stepped: PAUSED,
  waiting: { label: 'Awaits results', tone: 'accent' },
  approval: { label: 'Awaits approval', tone: 'accent' },
  reply: { label: 'Awaits a reply', tone: 'accent' },
  stalled: NEEDS_YOU,
  failure: NEEDS_YOU,
  provider: NEEDS_YOU,
  evaluator: NEEDS_YOU,
  storage: NEEDS_YOU,
  error: { label: 'Failed', tone: 'warm' },
};

function statusOf(stopReason: StopReason | null, driven: boolean): Status {
  if (stopReason) return STATUSES[stopReason];
  return driven ? { label: 'Running', tone: 'accent' } : PAUSED;
}

function progressOf({ evaluations, budget, imported = 0, stopReason }: RunSummary): string {
  if (stopReason === 'imported') return counted(imported, 'trial');
  return budget === null ? counted(evaluations, 'evaluation') : `${evaluations} of ${budget} evaluations`;
}

function costOf({ calls, costUsd, costEstimated }: RunSummary): string {
  if (calls === 0) return 'free';
  return costUsd === null
    ? counted(calls, 'call')
    : `${costEstimated ? 'about ' : ''}${formatDollars(costUsd)}`;
}

function Thumbnail({ summary: { thumbnail } }: { summary: RunSummary }): ReactNode {
  return (
    <svg className="thumbnail" viewBox="0 0 64 44" aria-hidden>
      {thumbnail.map(([x, y], index) => (
        <circle key={index} cx={7 + 50 * x} cy={37 - 30 * y} r={1.9} />
      ))}
    </svg>
  );
}
