import type { ReactNode } from 'react';
import { counted } from '../../base/wording';
import type { RunRecord } from '../../storage/database';
import type { RunSummary } from '../../storage/summary';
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
  return (
    <ul className="card run-list">
      {runs.map((run) => {
        const { problem, proposer, stopReason, frontSize, updatedAt } = run.summary;
        const { label, tone } = statusOf(run.summary, driven.has(run.id));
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
            </div>
            <div className="run-facts figures">
              <span>
                <span className={`badge ${tone}`}>{label}</span>
              </span>
              <span>{progressOf(run.summary)}</span>
              <span>front of {frontSize}</span>
              <span>{costOf(run.summary)}</span>
            </div>
            {action && <div className="run-action">{action(run)}</div>}
          </li>
        );
      })}
    </ul>
  );
}

function statusOf({ status, stopReason }: RunSummary, driven: boolean): { label: string; tone: string } {
  if (stopReason === 'imported') return { label: 'Imported', tone: '' };
  if (stopReason === 'approval') return { label: 'Awaits approval', tone: 'accent' };
  if (stopReason === 'reply') return { label: 'Awaits a reply', tone: 'accent' };
  if (stopReason === 'waiting') return { label: 'Awaits results', tone: 'accent' };
  if (status === 'completed') return { label: stopReason === 'stopped' ? 'Stopped' : 'Completed', tone: '' };
  if (status === 'failed') return { label: 'Failed', tone: 'warm' };
  if (stopReason === null)
    return driven ? { label: 'Running', tone: 'accent' } : { label: 'Paused', tone: '' };
  if (stopReason === 'budget') return { label: 'Budget spent', tone: '' };
  return ['provider', 'evaluator', 'storage', 'stalled', 'failure'].includes(stopReason)
    ? { label: 'Needs you', tone: 'warm' }
    : { label: 'Paused', tone: '' };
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
