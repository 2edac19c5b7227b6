import { Crosshair } from 'lucide-react';
import type { ReactNode } from 'react';
import { applyPreferences, NO_PREFERENCES, type Preferences } from '../../analysis/preferences';
import { describeNearest } from '../../analysis/requirements';
import { canonicalKey, own } from '../../base/json';
import { extentOf } from '../../formats/chart/extent';
import { preferReaching } from '../../pareto/minimax';
import { comparedValue, givenReference } from '../../problem/objectives';
import { guidanceOf } from '../../searches/pareto/state/state';
import { Button } from '../controls/Button';
import { LimitField } from '../controls/LimitField';
import { Panel } from '../controls/Panel';
import { formatNumber } from '../controls/format';
import { RequireLimitsButton } from '../requirements/RequireLimitsButton';
import type { Moment } from '../run/moment';
import { steerRun } from '../session/commands';
import { setPreferences } from './preferences';
import './choose.css';

const WEIGHTS = [0, 0.125, 0.25, 0.5, 1, 2, 4, 8];

/** Limits and weights, which pick from the front as they change. */
export function PreferencesCard({ moment }: { moment: Moment }): ReactNode {
  const { state, front, preferences, hasPreferences, best } = moment;
  const { objectives } = state.problem;
  const { limits, weights } = preferences;
  const change = (changes: Partial<Preferences>): void =>
    setPreferences(state.id, { ...preferences, ...changes });
  const weigh = (name: string, weight = 1): void => change({ weights: { ...weights, [name]: weight } });
  return (
    <Panel
      title="What you need"
      tools={
        <button className="link faint-link" hidden={!hasPreferences} onClick={() => change(NO_PREFERENCES)}>
          Reset
        </button>
      }
    >
      {objectives.map((objective) => {
        const { name } = objective;
        const weight = own(weights, name) ?? 1;
        const span = extentOf(
          front.map((member) => comparedValue(objective, member.objectives[name] ?? NaN)),
        );
        return (
          <div key={name} className="preference">
            <LimitField
              owner={`choice.${state.id}`}
              {...{ objective, limits }}
              placeholder={span?.map(formatNumber).join(' to ')}
              onChange={(next) => change({ limits: next })}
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
                  onChange={({ target }) => weigh(name, WEIGHTS[target.valueAsNumber])}
                />
              </label>
            )}
          </div>
        );
      })}
      <p className={best || front.length === 0 ? 'faint' : 'field-error'} role="status">
        {describeBest(moment)}
      </p>
      {!best && front.length > 0 && (
        <Button
          icon={Crosshair}
          label="Aim for these limits"
          disabled={canonicalKey(limits) === canonicalKey(guidanceOf(state).aim)}
          onClick={() => void steerRun(state.id, { type: 'aim', aim: limits })}
        />
      )}
      <RequireLimitsButton moment={moment} />
    </Panel>
  );
}

function describeBest({ state, front, preferences, hasPreferences, best, nearest }: Moment): string {
  const { objectives } = state.problem;
  if (front.length === 0) return describeNearest(state, nearest) ?? 'Nothing is valid yet.';
  if (!best) return 'No member of the front keeps these limits. Loosen one, or aim the search there.';
  if (objectives.length === 1) return `Candidate ${best.id} is the best.`;
  const { allowed } = applyPreferences(state.problem, front, preferences);
  const { length } = preferReaching(allowed, givenReference(state.problem));
  const limited = allowed.length < front.length;
  const bounds = [limited && 'the limits', length < allowed.length && 'the reference point'].filter(Boolean);
  if (length === 1 && bounds.length > 0)
    return `Candidate ${best.id} is the only one within ${bounds.join(' and ')}.`;
  const among = bounds.length > 0 ? `the ${length} within ${bounds.join(' and ')}` : `the front's ${length}`;
  return `Candidate ${best.id} is the most balanced${hasPreferences ? ' by these weights' : ''} of ${among}.`;
}
