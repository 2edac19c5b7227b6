import { useEffect, useState, type ReactNode } from 'react';
import { messageOf } from '../../base/wording';
import { keepServeToken } from '../../worker/serve-token';
import { hrefOf } from '../app/route';
import { ErrorPage } from '../controls/Notice';
import { openProgramRun } from '../session/program-run';

/** The address that a program prints. It leads on to the program's run, and leaves no token in the history. */
export default function ProgramPage({ token }: { token: string }): ReactNode {
  const [error, setError] = useState<string>();
  useEffect(() => {
    keepServeToken(token);
    openProgramRun().then(
      (id) => location.replace(hrefOf({ page: 'run', id })),
      (cause: unknown) => setError(messageOf(cause)),
    );
  }, [token]);
  return error ? (
    <ErrorPage action={<a href={hrefOf({ page: 'runs' })}>All runs</a>}>{error}</ErrorPage>
  ) : (
    <main className="empty">Opening the run…</main>
  );
}
