import { useMemo, useState, type ReactNode } from 'react';
import { counted, shorten } from '../../base/wording';
import { factsOf } from '../../problem/evaluators/kinds';
import type { RunState } from '../../run/state/state';
import { pressedBounds, widened, type PressedBound } from '../../searches/pareto/revision/bounds';
import { frontLackingObjective } from '../../searches/pareto/revision/former-front';
import { presentProblem } from '../../searches/pareto/revision/plan';
import { Button } from '../controls/Button';
import { Notice } from '../controls/Notice';
import { AgainButton } from '../failures/AgainButton';
import { useIsBinned } from '../runs/store';
import { reviseRun } from '../session/commands';
import { editProblem } from './draft';
import { useServedRevision } from './use-served-revision';

const LONGEST_TEXT = 400;

/** What has just been revised, and what may be worth revising. They wait for a stop, so that nothing jumps meanwhile. */
export function RevisionNotices({ state }: { state: RunState }): ReactNode {
  const offer = useServedRevision(state);
  const binned = useIsBinned(state.id);
  if (!state.stop || binned) return null;
  const latest = state.revisions.at(-1);
  const lacking = frontLackingObjective(state);
  return (
    <>
      {latest?.before.evaluations === state.evaluations && (
        <Notice>
          <strong>The problem is revised.</strong> {shorten(latest.changes.join(' '), LONGEST_TEXT)}{' '}
          {latest.effects[0]}
        </Notice>
      )}
      {lacking.length > 0 && (
        <Notice
          action={
            <AgainButton
              state={state}
              type="measureAgain"
              ids={lacking}
              label="Measure the old front again"
            />
          }
        >
          {counted(lacking.length, 'member')} of the old front {lacking.length === 1 ? 'has' : 'have'} no
          value for an objective that was added since.
        </Notice>
      )}
      {offer ? (
        <Notice
          action={
            <Button
              variant="small"
              label="Review the revised problem"
              onClick={() => void editProblem(state, offer.served)}
            />
          }
        >
          The served problem differs from this run&apos;s. {shorten(offer.changes.join(' '), LONGEST_TEXT)}
        </Notice>
      ) : (
        <PressedBounds state={state} />
      )}
    </>
  );
}

function PressedBounds({ state }: { state: RunState }): ReactNode {
  const bounds = useMemo(() => pressedBounds(state), [state]);
  const [dismissed, setDismissed] = useState(false);
  const [busy, setBusy] = useState(false);
  if (bounds.length === 0 || dismissed) return null;
  const widen = (bound: PressedBound): void => {
    setBusy(true);
    void reviseRun(state.id, widened(presentProblem(state), bound)).finally(() => setBusy(false));
  };
  // The server runs a command only on configs that its own file allows.
  const isServed = factsOf(state.problem.evaluator).needsMachine;
  const buttons = (isServed ? [] : bounds).map((bound) => (
    <Button
      key={bound.parameter + bound.bound}
      variant="small"
      label={`Widen ${bound.parameter} to ${bound.suggested}`}
      disabled={busy}
      onClick={() => widen(bound)}
    />
  ));
  const dismiss = <Button variant="quiet small" label="Dismiss" onClick={() => setDismissed(true)} />;
  return (
    <Notice
      action={
        <div className="row">
          {buttons}
          {dismiss}
        </div>
      }
    >
      {shorten(bounds.map(({ text }) => text).join('\n'), 2 * LONGEST_TEXT)}
      {isServed &&
        "\nTo widen a range, edit the problem's file and serve it again. This run will then offer to go on with it."}
    </Notice>
  );
}
