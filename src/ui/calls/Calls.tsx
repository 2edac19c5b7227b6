import { useState, type ReactNode } from 'react';
import { counted } from '../../base/wording';
import { RETRY_CAUSES } from '../../models/call';
import { CHAT } from '../../models/connection';
import { usesModel } from '../../run/settings/proposers';
import type { Call } from '../../run/state/calls';
import type { RunState } from '../../run/state/state';
import { describeTokens, usageOf } from '../../run/usage';
import { callKindOf } from '../../searches/calls';
import { openCall } from '../../searches/pareto/proposers/chat/question';
import { searchFor } from '../../searches/table';
import { Check } from '../controls/Field';
import { formatDollars, formatDuration, formatNumber } from '../controls/format';
import { TextBlock } from '../controls/text/TextBlock';
import { generationName } from '../run/moment';
import { CallPhase, Elapsed } from './Underway';
import './calls.css';

const PAGE = 50;

/** Each model call in the order in which it was made, so that nothing moves as more arrive. */
export function Calls({ state }: { state: RunState }): ReactNode {
  const { problem } = state;
  const [withRows, setWithRows] = useState(false);
  // Calls for rows far outnumber the others, so they are hidden unless they failed or were retried.
  const calls = withRows
    ? state.calls
    : state.calls.filter(
        ({ kind, retries, failure }) =>
          !callKindOf(problem, { kind }).partOfEvaluation || retries.length > 0 || failure,
      );
  const [first, setFirst] = useState(Math.max(0, calls.length - PAGE));
  if (state.calls.length === 0) {
    const why = usesModel(state.settings.proposer)
      ? 'No call has been made yet.'
      : 'This proposer calls no model.';
    return (
      <p className="empty">
        {why} Each call is listed here with its prompt, reply, tokens, time and retries.
      </p>
    );
  }
  return (
    <ul className="calls figures">
      {searchFor(problem).usesTaskModel && (
        <li className="earlier">
          <Check
            label="Also list the calls for each row"
            checked={withRows}
            onChange={(on) => {
              setWithRows(on);
              setFirst(on ? Math.max(0, state.calls.length - PAGE) : 0);
            }}
          />
        </li>
      )}
      {first > 0 && (
        <li className="earlier">
          <button className="link" onClick={() => setFirst(Math.max(0, first - 4 * PAGE))}>
            Show earlier calls ({first})
          </button>
        </li>
      )}
      {calls.slice(first).map((call) => (
        <CallEntry key={call.id} call={call} state={state} />
      ))}
    </ul>
  );
}

function CallEntry({ call, state }: { call: Call; state: RunState }): ReactNode {
  const { problem, generations } = state;
  const toChat = call.provider === CHAT;
  const { id, generation, round, status, reply, retries, startedAt, endedAt, digest } = call;
  const [open, setOpen] = useState(false);
  const asked = generations[generation - (generations[0]?.index ?? 0)]?.rounds[round];
  const unreadable = reply && asked?.kind === call.kind ? asked.unreadable : null;
  const trouble =
    status === 'failed' ? 'Failed' : unreadable ? 'Unreadable' : reply?.cutOff ? 'Cut off' : null;
  const { inputTokens = null, outputTokens = null } = reply?.usage ?? {};
  return (
    <li>
      <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary>
          <span className="call-purpose">
            <span className="faint">{id}</span> For {callKindOf(problem, call).purpose}{' '}
            <span className="faint">
              {generationName(generation, problem)}
              {generation > 0 && !digest && `, round ${round + 1}`}
            </span>
          </span>
          {trouble && <span className="badge warm">{trouble}</span>}
          {status === 'calling' && <CallPhase run={state.id} call={call} />}
          {status === 'interrupted' && (
            <span className="badge">
              {!toChat ? 'Interrupted' : openCall(state) === call ? 'Awaits its reply' : 'Skipped'}
            </span>
          )}
          {retries.length > 0 && (
            <span className="badge">{retries.length === 1 ? '1 retry' : `${retries.length} retries`}</span>
          )}
          <span className="call-tokens faint">
            {reply &&
              (toChat
                ? 'pasted from a chat'
                : inputTokens === null || outputTokens === null
                  ? 'tokens not reported'
                  : `${formatNumber(inputTokens)} in, ${formatNumber(outputTokens)} out`)}
          </span>
          <span className="call-time faint">
            {status === 'calling' ? (
              <Elapsed since={startedAt} />
            ) : (
              endedAt !== null && formatDuration(endedAt - startedAt)
            )}
          </span>
        </summary>
        {open && <CallDetails call={call} unreadable={unreadable} />}
      </details>
    </li>
  );
}

function CallDetails({ call, unreadable }: { call: Call; unreadable: string | null }): ReactNode {
  const { provider, model, startedAt, reserved, retries, failure, reply, system, prompt, digest } = call;
  const usage = usageOf([call]);
  const { costUsd, costEstimated } = usage;
  const facts = [
    provider === CHAT ? 'Asked of a chat' : `${model} at ${provider}`,
    new Date(startedAt).toLocaleString(),
    (usage.thinkingTokens ?? usage.cachedTokens ?? usage.estimatedTokens) && describeTokens(usage),
    provider !== CHAT && `output cap of ${counted(reserved.outputTokens, 'token')}`,
    provider !== CHAT &&
      costUsd !== null &&
      `${formatDollars(costUsd)}${costEstimated ? ', estimated from your price' : ''}`,
  ];
  const fault = failure?.message ?? unreadable;
  return (
    <div className="stack call-details">
      <p className="faint">{facts.filter(Boolean).join(' · ')}</p>
      {retries.length > 0 && (
        <ul className="insight-body listed">
          {retries.map(({ reason, detail, delayMs, offline }, index) => (
            <li key={index}>
              {offline
                ? 'Waited for the network'
                : `${RETRY_CAUSES[reason]}; ${delayMs > 0 ? `waited up to ${formatDuration(delayMs)}` : 'sent again at once'}`}
              . <span className="soft">{detail}</span>
            </li>
          ))}
        </ul>
      )}
      {fault && <p className="notice warm prose">{fault}</p>}
      <div className="insight-pair">
        <div className="stack tight">
          <h3>Prompt</h3>
          <pre className="block" tabIndex={0}>
            <span className="soft">{system}</span>
            {digest && !prompt
              ? `The log keeps only its length, ${counted(digest.length, 'character')}, and its SHA-256: ${digest.sha256}`
              : `\n\n${prompt}`}
          </pre>
        </div>
        <div className="stack tight">
          <h3>Reply</h3>
          <TextBlock text={reply?.text ?? <span className="soft">None has arrived.</span>} />
        </div>
      </div>
    </div>
  );
}
