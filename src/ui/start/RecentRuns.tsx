import type { ReactNode } from 'react';
import { hrefOf } from '../app/route';
import { Notice } from '../controls/Notice';
import { RunList } from '../runs/RunList';
import { useStoredRuns } from '../runs/store';

const SHOWN = 3;

export function RecentRuns(): ReactNode {
  const { runs, error } = useStoredRuns();
  const kept = (runs ?? []).filter(({ deletedAt }) => deletedAt === null);
  if (kept.length === 0) return error && <Notice warm>{error}</Notice>;
  return (
    <section className="stack" aria-labelledby="runs">
      <div className="row apart">
        <h2 id="runs">Your latest runs</h2>
        <a className="link" href={hrefOf({ page: 'runs' })}>
          All runs ({kept.length})
        </a>
      </div>
      <RunList runs={kept.slice(0, SHOWN)} />
    </section>
  );
}
