import { useMemo, type ReactNode } from 'react';
import { describeUnreported } from '../../analysis/requirements';
import { describeEarlyFailures, describeSetup } from '../../analysis/warnings';
import { describeQueue, slotsIn, type QueueStatus } from '../../evaluators/queue/status';
import type { RunState } from '../../run/state/state';
import { SuspectFront } from '../code/Suspicion';
import { Notice } from '../controls/Notice';
import { ConfirmationCard } from '../noise/ConfirmationCard';
import { RevisionNotices } from '../revision/RevisionNotices';

/** What must be known before the results are read, with the warnings first. Each takes one line where it can. */
export function RunNotices({ state, queue }: { state: RunState; queue: QueueStatus | null }): ReactNode {
  const unreported = useMemo(() => describeUnreported(state), [state]);
  const setup = useMemo(() => describeSetup(state), [state]);
  const earlyFailures = useMemo(() => describeEarlyFailures(state), [state]);
  return (
    <>
      {queue && !state.stop && (!queue.connected || slotsIn(queue) === 0) && (
        <Notice warm>{describeQueue(queue)}</Notice>
      )}
      {unreported && <Notice warm>{unreported}</Notice>}
      {earlyFailures && <Notice warm>{earlyFailures}</Notice>}
      <SuspectFront state={state} />
      {setup && <Notice warm={state.setupChanges.at(-1)?.verdict?.moved !== false}>{setup}</Notice>}
      <RevisionNotices state={state} />
      <ConfirmationCard state={state} />
    </>
  );
}
