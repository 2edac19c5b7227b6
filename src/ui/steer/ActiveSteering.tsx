import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { hasLimitOrWeight, NO_PREFERENCES } from '../../analysis/preferences';
import { shorten } from '../../base/wording';
import { axesOf } from '../../formats/chart/axes';
import { hasCode, withoutCode } from '../../problem/code/files';
import { showValue } from '../../problem/config';
import { describeNarrowing } from '../../problem/narrowing';
import { describeLimits } from '../../problem/objectives';
import { describeRequirements } from '../../problem/requirements';
import type { Config, Parameters } from '../../problem/schema';
import type { RunState } from '../../run/state/state';
import { withdrawable } from '../../searches/pareto/state/guidance';
import { guidanceOf } from '../../searches/pareto/state/state';
import type { Steering } from '../../searches/table';
import { hrefOf } from '../app/route';
import { brushedIn, describeBrushRange } from '../chart/brush';
import { setPreferences, usePreferences } from '../choose/preferences';
import { useView } from '../run/view';
import { steerRun } from '../session/commands';
import './steer.css';

/** Shows the current brush, preferences and steering, each with a button that clears it. */
export function ActiveSteering({ state }: { state: RunState }): ReactNode {
  const { note, forkedFrom } = state;
  const { requirements = [] } = state.problem;
  const { guide, narrowings, aim, approvedUpTo } = guidanceOf(state);
  const brush = useView((view) => view.brush);
  const brushed = brushedIn(state, brush);
  const preferences = usePreferences(state.id);
  const undo = (steering: Steering) => (): void => void steerRun(state.id, steering);
  const ranges = axesOf(state.problem).flatMap((axis) =>
    [brush[axis.key]].flatMap((range) => (range ? describeBrushRange(axis, range) : [])),
  );
  return (
    <ul className="in-force figures" aria-label="In force">
      {brushed && (
        <Chip
          text={`${brushed.ids.length.toLocaleString('en-US')} selected: ${ranges.join(', ')}`}
          onUndo={() => useView.setState({ brush: {} })}
        />
      )}
      {hasLimitOrWeight(preferences) && (
        <Chip
          text={`Your pick: ${describeLimits(state.problem.objectives, preferences.limits) || 'weighted'}`}
          onUndo={() => setPreferences(state.id, NO_PREFERENCES)}
        />
      )}
      {requirements.length > 0 && <Chip text={`Required: ${describeRequirements(requirements)}`} />}
      {aim && (
        <Chip
          text={`Aim: ${describeLimits(state.problem.objectives, aim)}`}
          onUndo={undo({ type: 'aim', aim: null })}
        />
      )}
      {Object.entries(narrowings).map(([name, narrowing]) => (
        <Chip
          key={name}
          text={describeNarrowing(name, narrowing)}
          onUndo={undo({ type: 'narrow', name, narrowing: null })}
        />
      ))}
      {note && <Chip text={`Note: ${shorten(note, 40)}`} onUndo={undo({ type: 'note', text: '' })} />}
      {guide !== null && <Chip text="Your constraint guide" onUndo={undo({ type: 'guide', text: null })} />}
      {approvedUpTo !== null && (
        <Chip text="Asks before measuring" onUndo={undo({ type: 'approval', on: false })} />
      )}
      {withdrawable(state).map(({ config }, index) => (
        <Chip
          key={index}
          text={`Yours to measure: ${describeAdded(state.problem.parameters, config)}`}
          verb="Withdraw"
          onUndo={undo({ type: 'withdraw', config })}
        />
      ))}
      {forkedFrom && (
        <li>
          <a className="link faint-link" href={hrefOf({ page: 'run', id: forkedFrom.run })}>
            Forked after generation {forkedFrom.generation}
          </a>
        </li>
      )}
    </ul>
  );
}

function describeAdded(parameters: Parameters, config: Config): string {
  const values = Object.entries(withoutCode(parameters, config)).map(
    ([name, value]) => `${name} ${showValue(parameters, name, value)}`,
  );
  return shorten([...(hasCode(parameters) ? ['your code'] : []), ...values].join(', '), 60);
}

function Chip({
  text,
  verb = 'Clear',
  onUndo,
}: {
  text: string;
  verb?: string;
  onUndo?: () => void;
}): ReactNode {
  return (
    <li className="chip" title={text}>
      <span>{text}</span>
      {onUndo && (
        <button aria-label={`${verb}: ${text}`} title={verb} onClick={onUndo}>
          <X />
        </button>
      )}
    </li>
  );
}
