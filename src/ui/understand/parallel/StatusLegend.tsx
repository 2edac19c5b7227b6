import type { ReactNode } from 'react';
import type { IdsByStatus } from '../scaled-axis';

export function StatusLegend({ cast, children }: { cast: IdsByStatus; children?: ReactNode }): ReactNode {
  return (
    <ul className="legend flush figures">
      <li>
        <span className="key front" /> Front ({cast.front.length})
      </li>
      <li>
        <span className="key dominated" /> Dominated ({cast.dominated.length})
      </li>
      {cast.failed.length > 0 && (
        <li>
          <span className="key failed" /> Failed ({cast.failed.length})
        </li>
      )}
      {children}
    </ul>
  );
}
