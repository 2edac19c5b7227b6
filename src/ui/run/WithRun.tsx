import { Suspense, useEffect, type ReactNode } from 'react';
import type { RunState } from '../../run/state/state';
import { hrefOf } from '../app/route';
import { ErrorPage } from '../controls/Notice';
import { watchRun } from '../session/open-runs';
import { followProgram, isProgramRun } from '../session/program-run';
import { showError, useSession } from '../session/store';

interface Props {
  readonly id: string;
  readonly children: (state: RunState) => ReactNode;
}

/** Loads a stored run for a page, and keeps it up to date. */
export function WithRun({ id, children }: Props): ReactNode {
  const state = useSession(id, (session) => session.state);
  const error = useSession(id, (session) => session.error);
  useEffect(() => watchRun(id), [id]);
  useEffect(() => {
    if (isProgramRun(id)) followProgram(id).catch((cause: unknown) => showError(id, cause));
  }, [id]);
  const opening = <main className="empty">Opening the run…</main>;
  if (state) return <Suspense fallback={opening}>{children(state)}</Suspense>;
  return error ? (
    <ErrorPage action={<a href={hrefOf({ page: 'runs' })}>All runs</a>}>{error}</ErrorPage>
  ) : (
    opening
  );
}
