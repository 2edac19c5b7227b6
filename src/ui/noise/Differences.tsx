import type { ReactNode } from 'react';
import { rounded } from '../../base/wording';
import { lossName } from '../../problem/objectives';
import type { Objective } from '../../problem/schema';
import type { ConfirmedDifference } from '../../run/noise/confirmation';

interface Props {
  readonly differences: readonly ConfirmedDifference[];
  readonly objectives: readonly Objective[];
}

/** The interval of each objective beside zero, with gains to the right. The verdict's text tells screen readers the same. */
export function Differences({ differences, objectives }: Props): ReactNode {
  const reachOf = ({ interval }: ConfirmedDifference): number => Math.max(...interval.map(Math.abs));
  // Shares have one scale, so that their lengths can be compared. A difference in an objective's own unit can't share it.
  const sharedReach = Math.max(0, ...differences.filter(({ relative }) => relative).map(reachOf));
  return (
    <div className="figures" aria-hidden>
      {differences.map((difference) => {
        const { name, change, interval, relative, verdict } = difference;
        const objective = objectives.find((one) => one.name === name);
        const label = objective ? lossName(objective) : name;
        const sign = objective?.goal === 'max' ? 1 : -1;
        const reach = (relative ? sharedReach : reachOf(difference)) || 1;
        const at = (value: number): string => `${50 + (46 * sign * value) / reach}%`;
        return (
          <div key={name} className="difference" data-verdict={verdict}>
            <span className="soft" title={label}>
              {label}
            </span>
            <svg>
              <line className="zero" x1="50%" x2="50%" y1={0} y2={22} />
              <line className="range" x1={at(interval[0])} x2={at(interval[1])} y1={11} y2={11} />
              <circle cx={at(change)} cy={11} r={4.5} />
            </svg>
            <span>{describeChange(difference)}</span>
          </div>
        );
      })}
      {differences.length > 0 && (
        <div className="difference">
          <span />
          <span className="faint difference-ends">
            <span>← worse</span>
            <span>better →</span>
          </span>
        </div>
      )}
    </div>
  );
}

function describeChange({ change, relative }: ConfirmedDifference): string {
  if (change === 0) return 'same';
  const size = rounded(Math.abs(change) * (relative ? 100 : 1), 2);
  return `${change < 0 ? '−' : '+'}${size}${relative ? '%' : ''}`;
}
