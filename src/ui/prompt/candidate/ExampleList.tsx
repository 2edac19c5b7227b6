import type { ReactNode } from 'react';
import { shorten } from '../../../base/wording';
import { exampleText } from '../../../searches/prompt/examples/text';
import { promptById, rowById, type Evolution } from '../../../searches/prompt/state/state';

const LONGEST_SHOWN = 600;

interface Props {
  readonly evolution: Evolution;
  readonly id: number;
  /** The candidate that it is compared with. */
  readonly against?: number;
}

/** A candidate's few-shot examples, and which were added and dropped. */
export function ExampleList({ evolution, id, against = id }: Props): ReactNode {
  const { problem } = evolution;
  const [now, before] = [promptById(evolution, id).examples, promptById(evolution, against).examples];
  const all = [...new Set([...now, ...before])];
  if (all.length === 0) return <p className="faint">It has no examples.</p>;
  return (
    <ul className="examples" aria-label="Examples">
      {all.map((row) => {
        const change = !now.includes(row) ? 'dropped' : before.includes(row) ? '' : 'added';
        return (
          <li key={row} className={change}>
            <p className="faint">
              Training row {shorten(row, 40)}
              {change && `, ${change}`}
            </p>
            <p>{shorten(exampleText(problem, rowById(problem, row)), LONGEST_SHOWN)}</p>
          </li>
        );
      })}
    </ul>
  );
}
