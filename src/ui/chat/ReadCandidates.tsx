import type { ReactNode } from 'react';
import { asText } from '../../base/json';
import { counted, shorten } from '../../base/wording';
import { hasCode, withoutCode } from '../../problem/code/files';
import type { RunState } from '../../run/state/state';
import { openCall } from '../../searches/pareto/proposers/chat/question';
import type { PastedCandidate } from '../../searches/pareto/proposers/chat/reading';
import { planNamed, shownConfig } from '../../searches/pareto/proposers/code/plan';
import { CodeDiff } from '../code/CodeDiff';

const MOST_SHOWN = 50;

interface Props {
  readonly state: RunState;
  readonly candidates: readonly PastedCandidate[];
}

/** The candidates of a pasted reply, each with the chat's reason, or with why it will be left out. */
export function ReadCandidates({ state, candidates }: Props): ReactNode {
  const { parameters } = state.problem;
  return (
    <ol className="chat-read" aria-label="Candidates in the reply">
      {candidates.slice(0, MOST_SHOWN).map(({ config, reason, fault }, index) => (
        <li key={index}>
          <p className="figures">
            {Object.entries(withoutCode(parameters, config)).map(([name, value]) => (
              <span key={name} className="chat-value">
                <span className="soft">{name}</span> {shorten(asText(value), 200)}
              </span>
            ))}
          </p>
          {fault ? <p className="chat-fault">Left out: {fault}</p> : <p className="faint">{reason}</p>}
          {hasCode(parameters) && (
            <CodeDiff
              parameters={parameters}
              from={shownConfig(state, planNamed(state, openCall(state)?.key ?? ''))}
              to={config}
            />
          )}
        </li>
      ))}
      {candidates.length > MOST_SHOWN && (
        <li className="faint">and {counted(candidates.length - MOST_SHOWN, 'other')}</li>
      )}
    </ol>
  );
}
