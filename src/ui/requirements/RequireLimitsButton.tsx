import { ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { own } from '../../base/json';
import { asRequirement } from '../../problem/objectives';
import { withLimits, type Requirement } from '../../problem/requirements';
import { objectionToSteering } from '../../searches/run';
import { setPreferences } from '../choose/preferences';
import { Button } from '../controls/Button';
import type { Moment } from '../run/moment';
import { steerRun } from '../session/commands';

/** Turns the limits that were set in Choose into requirements of the run. */
export function RequireLimitsButton({ moment: { state, preferences } }: { moment: Moment }): ReactNode {
  const { objectives, requirements = [] } = state.problem;
  const limits = objectives.flatMap((objective): Requirement | [] => {
    const limit = own(preferences.limits, objective.name);
    return limit === undefined ? [] : asRequirement(objective, limit);
  });
  if (limits.length === 0) return null;
  const steering = { type: 'requirements', requirements: withLimits(requirements, limits) } as const;
  const objection = objectionToSteering(state, steering);
  const apply = async (): Promise<void> => {
    if (await steerRun(state.id, steering)) setPreferences(state.id, { ...preferences, limits: {} });
  };
  return (
    <Button
      icon={ShieldCheck}
      label={limits.length > 1 ? 'Make these limits requirements' : 'Make this limit a requirement'}
      title={objection ?? 'The search, the front and the exports then keep to it. Steer can lift it again.'}
      disabled={objection !== null}
      onClick={() => void apply()}
    />
  );
}
