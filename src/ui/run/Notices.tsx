import type { ReactNode } from 'react';
import type { RunState } from '../../run/state/state';
import { restoreRun } from '../../storage/runs';
import { editConnection, hasTaskModel } from '../connection/store';
import { Notice } from '../controls/Notice';
import { downloadLog } from '../export/log';
import { attempt, useLibrary, useRunRecord } from '../runs/store';
import { updateSession, useSession } from '../session/store';
import { needsAttention } from './activity';

/** Whatever the person must know or do about the run as a whole. */
export function Notices({ state: { id, stop, problem, calls } }: { state: RunState }): ReactNode {
  const error = useSession(id, (session) => session.error);
  const notice = useSession(id, (session) => session.notice);
  const libraryError = useLibrary((library) => library.error);
  const record = useRunRecord(id);
  const action = (label: string, onClick: () => void): ReactNode => (
    <button className="button small" onClick={onClick}>
      {label}
    </button>
  );
  return (
    <>
      {stop?.reason === 'storage' ? (
        <Notice
          warm
          action={action('Download the log', () => attempt(downloadLog(id, record?.name ?? problem.name)))}
        >
          {stop.message} Its latest results are only in this tab. Download the log to keep them, or free some
          space and resume.
        </Notice>
      ) : (
        stop &&
        needsAttention(stop) && (
          <Notice
            warm
            action={
              stop.reason === 'provider' &&
              action('Change the key or model', () =>
                editConnection(
                  calls.findLast(({ failure }) => failure)?.kind === 'task' && hasTaskModel()
                    ? 'task'
                    : 'main',
                ),
              )
            }
          >
            {stop.message}
          </Notice>
        )
      )}
      {(error ?? libraryError) && <Notice warm>{error ?? libraryError}</Notice>}
      {notice && (
        <Notice action={action('Dismiss', () => updateSession(id, { notice: null }))}>{notice}</Notice>
      )}
      {typeof record?.deletedAt === 'number' && (
        <Notice action={action('Restore', () => attempt(restoreRun(id)))}>This run is in the bin.</Notice>
      )}
    </>
  );
}
