import { useState, type ReactNode } from 'react';
import { hover, reveal, useView } from '../run/view';

const FIRST_SHOWN = 24;

export function CandidateLinks({ ids }: { ids: readonly number[] }): ReactNode {
  const [shown, setShown] = useState(FIRST_SHOWN);
  const selected = useView((view) => view.selected);
  return (
    <span className="candidate-links figures">
      {ids.slice(0, shown).map((id) => (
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
      ))}
      {ids.length > shown && (
        <button className="link" onClick={() => setShown(shown * 4)}>
          {ids.length - shown} more
        </button>
      )}
    </span>
  );
}
