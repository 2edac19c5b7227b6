import type { ReactNode } from 'react';
import { counted } from '../../base/wording';
import type { RevisionSummary } from '../../run/revision';
import type { Revision } from '../../run/state/state';
import './revision.css';

/** What a revision changes, and what becomes of the results. */
export function RevisionDetails({ summary: { changes, effects } }: { summary: RevisionSummary }): ReactNode {
  const lists = { 'What changes': changes, 'The results so far': effects };
  return (
    <div className="stack revision-summary">
      {Object.entries(lists).map(([title, sentences]) => (
        <div key={title}>
          <h3>{title}</h3>
          <ul>
            {sentences.map((sentence, index) => (
              <li key={index}>{sentence}</li>
            ))}
          </ul>
        </div>
      ))}
    </div>
  );
}

export function RevisionList({ revisions }: { revisions: readonly Revision[] }): ReactNode {
  return revisions.map((revision, index) => (
    <section key={index} className="stack tight revision-entry" aria-label={`Revision ${index + 1}`}>
      <h2>
        Revision {index + 1}{' '}
        <span className="faint">after {counted(revision.before.evaluations, 'evaluation')}</span>
      </h2>
      <RevisionDetails summary={revision} />
    </section>
  ));
}
