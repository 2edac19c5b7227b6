import type { ReactNode } from 'react';
import type { Cast } from './tracks';

export function CastLegend({ cast, children }: { cast: Cast; children?: ReactNode }): ReactNode {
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
