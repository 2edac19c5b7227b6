import { useEffect, type ReactNode } from 'react';
import type { RunState } from '../../run/state/state';
import { hrefOf } from '../app/route';
import { Notice } from '../controls/Notice';
import { watchRun } from '../session/open-runs';
import { useSession } from '../session/store';

/** Loads a stored run for a page, and keeps it up to date. */
export function WithRun({
  id,
  children,
}: {
  id: string;
  children: (state: RunState) => ReactNode;
}): ReactNode {
  const state = useSession(id, (session) => session.state);
  const error = useSession(id, (session) => session.error);
  useEffect(() => watchRun(id), [id]);
  if (state) return children(state);
  if (!error) return <main className="empty">Opening the run…</main>;
  return (
    <main className="page narrow">
      <Notice warm action={<a href={hrefOf({ page: 'runs' })}>All runs</a>}>
        {error}
      </Notice>
    </main>
  );
}
