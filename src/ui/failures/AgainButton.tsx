import { RotateCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '../../base/wording';
import { evaluationsToMeasureAgain, evaluationsToTryAgain } from '../../engine/requeue';
import { isInAProgram } from '../../problem/evaluators/program';
import type { RunState } from '../../run/state/state';
import { Button } from '../controls/Button';
import { useIsBinned } from '../runs/store';
import { measureAgain } from '../session/commands';
import { useSession } from '../session/store';

interface Props {
  readonly state: RunState;
  readonly type: 'tryAgain' | 'measureAgain';
  readonly ids: readonly number[];
  readonly label?: string;
}

/** Measures these candidates and no others. It says what that costs, and whether it needs more budget. */
export function AgainButton({ state, type, ids, label }: Props): ReactNode {
  const { id, settings, reservedEvaluations, stop } = state;
  const binned = useIsBinned(id);
  const isLive = useSession(id, (session) => session.inProgram);
  if (binned) return null;
  const isCopy = isInAProgram(state.problem.evaluator) && !isLive;
  const obstacle = isCopy ? 'Only your program can measure' : stop ? null : 'Pause the run first';
  const cost = (type === 'tryAgain' ? evaluationsToTryAgain : evaluationsToMeasureAgain)(state, ids);
  const lacking = settings.budget === null ? 0 : reservedEvaluations + cost - settings.budget;
  const changes = lacking > 0 ? { budget: reservedEvaluations + cost } : {};
  const note = lacking > 0 ? `Raises the budget by ${lacking}` : `Costs ${counted(cost, 'evaluation')}`;
  const usualLabel =
    type === 'measureAgain' ? 'Measure again' : ids.length > 1 ? `Try ${ids.length} again` : 'Try again';
  return (
    <div className="row">
      <Button
        variant="small"
        icon={RotateCw}
        label={label ?? usualLabel}
        disabled={obstacle !== null}
        onClick={() => measureAgain(id, { type, ids, changes })}
      />
      <span className="faint">{obstacle ?? note}</span>
    </div>
  );
}
