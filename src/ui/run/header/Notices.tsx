import { useMemo, type ReactNode } from 'react';
import { describeDropped } from '../../../analysis/warnings';
import type { RunState } from '../../../run/state/state';
import { callKindOf } from '../../../searches/calls';
import { restoreRun } from '../../../storage/runs';
import { editConnection, useTaskConnection } from '../../connection/store';
import { Button } from '../../controls/Button';
import { Notice } from '../../controls/Notice';
import { downloadLog } from '../../export/log';
import { attempt, useRunRecord, useStoredRuns } from '../../runs/store';
import { updateSession, useSession } from '../../session/store';
import { needsAttention } from './activity';

/** Whatever the person must know or do about the run as a whole. */
export function Notices({ state: { id, stop, problem, calls } }: { state: RunState }): ReactNode {
  const error = useSession(id, (session) => session.error);
  const notice = useSession(id, (session) => session.notice);
  const storageError = useStoredRuns((stored) => stored.error);
  const hasTaskModel = useTaskConnection(({ connection }) => connection !== null);
  const holdsUnsaved = useSession(id, ({ driver }) => driver === 'here') && stop?.reason === 'storage';
  const record = useRunRecord(id);
  const dropped = useMemo(() => [...new Set(calls.flatMap((call) => describeDropped(call) ?? []))], [calls]);
  const action = (label: string, onClick: () => void): ReactNode => (
    <Button variant="small" label={label} onClick={onClick} />
  );
  const saveLog = (): void => attempt(downloadLog(id, record?.name ?? problem.name));
  const restore = (): void => {
    updateSession(id, { error: null });
    attempt(restoreRun(id));
  };
  const editFailedModel = (): void => {
    // Replies that could not be used pause a run too, and then no call has failed with the stop's message.
    const failed =
      calls.findLast(({ failure }) => failure?.message === stop?.message) ??
      calls.findLast(({ reply }) => reply);
    editConnection(failed && callKindOf(problem, failed).toTaskModel && hasTaskModel ? 'task' : 'main');
  };
  return (
    <>
      {stop && holdsUnsaved && (
        <Notice warm action={action('Download the log', saveLog)}>
          {stop.message} Its latest results are only in this tab. Download the log to keep them, or free some
          space and resume.
        </Notice>
      )}
      {stop && !holdsUnsaved && needsAttention(stop) && (
        <Notice
          warm
          action={stop.reason === 'provider' && action('Change the key or model', editFailedModel)}
        >
          {stop.message}
        </Notice>
      )}
      {dropped.length > 0 && <Notice>{dropped.join(' ')}</Notice>}
      {(error ?? storageError) && <Notice warm>{error ?? storageError}</Notice>}
      {notice && (
        <Notice action={action('Dismiss', () => updateSession(id, { notice: null }))}>{notice}</Notice>
      )}
      {typeof record?.deletedAt === 'number' && (
        <Notice action={action('Restore', restore)}>
          This run is in the bin. Restore it to resume or steer it.
        </Notice>
      )}
    </>
  );
}
