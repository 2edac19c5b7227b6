import type { ReactNode } from 'react';
import { counted } from '../../problem/wording';
import { hrefOf } from '../app/route';
import { useSessions } from '../session/store';

/** The runs of this tab, which go on while another page is shown. */
export function RecentRuns(): ReactNode {
  const runs = Object.values(useSessions()).map(({ state }) => state);
  if (runs.length === 0) return null;
  return (
    <section className="stack" aria-labelledby="runs">
      <h2 id="runs">Your runs</h2>
      <ul className="card padded stack tight">
        {runs.toReversed().map(({ id, problem, status, evaluations }) => (
          <li key={id} className="row apart">
            <a href={hrefOf({ page: 'run', id })}>{problem.name}</a>
            <span className="faint">
              {status}, {counted(evaluations, 'evaluation')}
            </span>
          </li>
        ))}
      </ul>
    </section>
  );
}
