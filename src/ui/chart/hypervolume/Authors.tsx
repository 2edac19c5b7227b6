import { useMemo, type ReactNode } from 'react';
import { AUTHOR_GROUP_LABELS, authorsOf } from '../../../analysis/authors';
import { counted } from '../../../base/wording';
import type { Moment } from '../../run/moment';
import { LegendItem } from '../LegendItem';

/** Each author's share of the progress. It is left out if there is only one author beside the seeds. */
export function Authors({ moment: { state, history } }: { moment: Moment }): ReactNode {
  const authors = useMemo(() => authorsOf(state, history), [state, history]);
  if (authors.filter(({ author }) => author !== 'seed').length < 2 && state.settings.proposer !== 'hybrid')
    return null;
  return (
    <div
      className="authors"
      role="group"
      aria-label="Share of the progress"
      title="The hypervolume that each author's candidates added as they arrived. Whoever comes first has the easy part."
    >
      <div className="author-bar" aria-hidden>
        {authors.map(({ author, share }) => (
          <span key={author} className={`by-${author}`} style={{ flexGrow: share }} />
        ))}
      </div>
      <ul>
        {authors.map(({ author, share, evaluations, onFront, screened }) => (
          <LegendItem key={author} mark={`by-${author}`}>
            {AUTHOR_GROUP_LABELS[author]} <strong>{Math.round(100 * share)}%</strong>
            <span className="faint">
              {onFront} on the front{author !== 'import' && ` from ${counted(evaluations, 'evaluation')}`}
              {screened > 0 && `, ${screened} screened out`}
            </span>
          </LegendItem>
        ))}
      </ul>
    </div>
  );
}
