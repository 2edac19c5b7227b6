import { useMemo, type ReactNode } from 'react';
import { AUTHOR_GROUP_LABELS, authorsOf } from '../../../analysis/authors/shares';
import { counted } from '../../../base/wording';
import { authorGroupOf } from '../../../run/candidate';
import type { Moment } from '../../run/moment';
import { LegendItem } from '../LegendItem';

/** Each author's share of the progress. It is left out if there is only one author beside the seeds. */
export function Authors({ moment: { state, history } }: { moment: Moment }): ReactNode {
  const authors = useMemo(() => {
    const groups = new Set(state.candidates.map(({ author }) => authorGroupOf(author)));
    groups.delete('seed');
    return groups.size > 1 || state.settings.proposer === 'hybrid' ? authorsOf(state, history) : null;
  }, [state, history]);
  if (!authors) return null;
  return (
    <div
      className="authors"
      role="group"
      aria-label="Share of the progress"
      title="Each part of the hypervolume is split equally among the authors whose candidates cover it, whoever came first."
    >
      <div className="author-bar" aria-hidden>
        {authors.map(({ author, fairShare }) => (
          <span key={author} className={`by-${author}`} style={{ flexGrow: fairShare }} />
        ))}
      </div>
      <ul>
        {authors.map(({ author, fairShare, evaluations, onFront, screened }) => (
          <LegendItem key={author} mark={`by-${author}`}>
            {AUTHOR_GROUP_LABELS[author]} <strong>{Math.round(100 * fairShare)}%</strong>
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
