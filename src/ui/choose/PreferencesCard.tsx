import { Crosshair } from 'lucide-react';
import type { ReactNode } from 'react';
import { NO_PREFERENCES } from '../../analysis/preferences';
import { canonicalKey, own } from '../../base/json';
import { extentOf } from '../../formats/chart/scale';
import { meetsLimits } from '../../problem/objectives';
import { guidanceOf } from '../../searches/pareto/state/state';
import { LimitField } from '../controls/LimitField';
import { Panel } from '../controls/Panel';
import { formatNumber } from '../controls/format';
import type { Moment } from '../run/moment';
import { steerRun } from '../session/commands';
import { setPreferences } from './preferences';
import './choose.css';

const WEIGHTS = [0, 0.125, 0.25, 0.5, 1, 2, 4, 8];

/** Limits and weights, which pick from the front as they change. */
export function PreferencesCard({
  moment: { state, front, preferences, opinionated, best },
}: {
  moment: Moment;
}): ReactNode {
  const {
    id,
    problem: { objectives },
  } = state;
  const { limits, weights } = preferences;
  const allowed = front.filter((member) => meetsLimits(objectives, member.objectives, limits));
  return (
    <Panel
      title="What you need"
      tools={
        <button
          className="link faint-link"
          hidden={!opinionated}
          onClick={() => setPreferences(id, NO_PREFERENCES)}
        >
          Reset
        </button>
      }
    >
      {objectives.map((objective) => {
        const { name } = objective;
        const weight = own(weights, name) ?? 1;
        const span = extentOf(front.map((member) => member.objectives[name] ?? NaN));
        return (
          <div key={name} className="preference">
            <LimitField
              {...{ objective, limits }}
              placeholder={span?.map(formatNumber).join(' to ')}
              onChange={(next) => setPreferences(id, { weights, limits: next })}
            />
            {objectives.length > 1 && (
              <label className="field">
                <span className="faint figures">Weight × {weight}</span>
                <input
                  className="slider"
                  type="range"
                  aria-label={`Weight of ${name}`}
                  aria-valuetext={String(weight)}
                  max={WEIGHTS.length - 1}
                  value={WEIGHTS.indexOf(weight)}
                  onChange={({ target }) =>
                    setPreferences(id, {
                      limits,
                      weights: { ...weights, [name]: WEIGHTS[target.valueAsNumber] ?? 1 },
                    })
                  }
                />
              </label>
            )}
          </div>
        );
      })}
      <p className={best || front.length === 0 ? 'faint' : 'field-error'} role="status">
        {best && objectives.length === 1
          ? `Candidate ${best.id} is the best.`
          : best
            ? `Candidate ${best.id} is the most balanced${opinionated ? ' by these weights' : ''} of ${allowed.length === front.length ? `the front's ${front.length}` : `the ${allowed.length} within the limits`}.`
            : front.length > 0
              ? 'No member of the front keeps these limits. Loosen one, or aim the search there.'
              : 'Nothing is valid yet.'}
      </p>
      {!best && front.length > 0 && (
        <button
          className="button"
          disabled={canonicalKey(limits) === canonicalKey(guidanceOf(state).aim)}
          onClick={() => void steerRun(id, { type: 'aim', aim: limits })}
        >
          <Crosshair /> Aim for these limits
        </button>
      )}
    </Panel>
  );
}
