import type { ReactNode } from 'react';
import { ShowMore } from '../controls/ShowMore';
import { hover, reveal, useView } from '../run/view';

export function CandidateLinks({ ids }: { ids: readonly number[] }): ReactNode {
  const selected = useView((view) => view.selected);
  if (ids.length === 0) return null;
  return (
    <span className="candidate-links figures">
      <ShowMore items={ids} first={24} label={(hidden) => `${hidden} more`}>
        {(id) => (
          <button
            key={id}
            className={id === selected ? 'badge accent' : 'badge'}
            aria-label={`Candidate ${id}`}
            onClick={() => reveal(id)}
            onPointerEnter={() => hover(id)}
            onPointerLeave={() => hover(null)}
          >
            #{id}
          </button>
        )}
      </ShowMore>
    </span>
  );
}
