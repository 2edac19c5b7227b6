import { Check, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Values } from '../../problem/objectives';
import { describeMargin, marginOf, type Requirement } from '../../problem/requirements';
import './requirements.css';

interface Props {
  readonly requirements: readonly Requirement[] | undefined;
  readonly values: Values;
}

/** How one result stands to each requirement. */
export function RequirementList({ requirements = [], values }: Props): ReactNode {
  if (requirements.length === 0) return null;
  return (
    <ul className="requirement-list figures" aria-label="Requirements">
      {requirements.map((requirement, index) => {
        const missed = marginOf(requirement, values) < 0;
        return (
          <li key={index} className={missed ? 'missed' : 'soft'}>
            {missed ? <X /> : <Check />}
            <span>
              {missed ? 'Missed' : 'Met'}: {describeMargin(requirement, values)}
            </span>
          </li>
        );
      })}
    </ul>
  );
}
