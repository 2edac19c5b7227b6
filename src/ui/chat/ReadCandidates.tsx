import type { ReactNode } from 'react';
import { asText } from '../../base/json';
import { counted, shorten } from '../../base/wording';
import type { PastedCandidate } from '../../searches/pareto/proposers/chat/reading';

const MOST_SHOWN = 50;

/** The candidates of a pasted reply, each with the chat's reason, or with why it will be left out. */
export function ReadCandidates({ candidates }: { candidates: readonly PastedCandidate[] }): ReactNode {
  return (
    <ol className="chat-read" aria-label="Candidates in the reply">
      {candidates.slice(0, MOST_SHOWN).map(({ config, reason, fault }, index) => (
        <li key={index}>
          <p className="figures">
            {Object.entries(config).map(([name, value]) => (
              <span key={name} className="chat-value">
                <span className="soft">{name}</span> {shorten(asText(value), 200)}
              </span>
            ))}
          </p>
          {fault ? <p className="chat-fault">Left out: {fault}</p> : <p className="faint">{reason}</p>}
        </li>
      ))}
      {candidates.length > MOST_SHOWN && (
        <li className="faint">and {counted(candidates.length - MOST_SHOWN, 'other')}</li>
      )}
    </ol>
  );
}
