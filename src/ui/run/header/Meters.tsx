import { useMemo, type ReactNode } from 'react';
import { capitalised, counted } from '../../../base/wording';
import { isByChat } from '../../../run/settings/chat';
import { usesModel } from '../../../run/settings/proposers';
import { importedCount } from '../../../run/state/generations';
import type { RunState } from '../../../run/state/state';
import { describeTokens, usageOf } from '../../../run/usage';
import { searchFor } from '../../../searches/table';
import { formatCompact, formatDollars, formatDuration } from '../../controls/format';
import { useNow } from '../../controls/hooks/use-now';

/** What the run has spent, each against its limit. */
export function Meters({ state }: { state: RunState }): ReactNode {
  const { settings, evaluations, cacheHits, artifacts, charged, status } = state;
  const running = status === 'running';
  const now = useNow(running);
  const elapsed = state.elapsedMs + (running ? Math.max(0, now - state.time) : 0);
  const usage = useMemo(() => usageOf(state.calls), [state.calls]);
  const tokens =
    usage.inputTokens === null && usage.outputTokens === null
      ? (usage.estimatedTokens ?? null)
      : (usage.inputTokens ?? 0) + (usage.outputTokens ?? 0) + (usage.estimatedTokens ?? 0);
  const unknown = state.calls.some(({ reply }) => reply) ? 'not reported' : '–';
  const { budget, maxSeconds, maxTokens, maxCostUsd } = settings;
  const cost = maxCostUsd ? Math.max(0, charged.costUsd) : usage.costUsd;
  const shownTokens = maxTokens ? charged.tokens : tokens;
  return (
    <dl className="meters figures">
      {importedCount(state) > 0 && (
        <Meter label="Imported" value={importedCount(state).toLocaleString('en-US')} />
      )}
      <Meter
        label={capitalised(`${searchFor(state.problem).words.evaluation}s`)}
        value={String(evaluations)}
        ceiling={budget && { text: String(budget), share: evaluations / budget }}
      />
      {artifacts.size > 0 && (
        <Meter
          label="Cache hits"
          value={String(cacheHits)}
          title={`${counted(artifacts.size, 'artifact')} had to be measured`}
        />
      )}
      {(isByChat(settings) || usage.pasted !== undefined) && (
        <Meter label="Pasted replies" value={String(usage.pasted ?? 0)} />
      )}
      {((usesModel(settings.proposer) && !settings.chat && state.stop?.reason !== 'imported') ||
        usage.calls > 0) && (
        <>
          <Meter label="Calls" value={String(usage.calls)} />
          <Meter
            label={
              maxTokens && charged.tokens !== (tokens ?? 0)
                ? 'Tokens, with reserved'
                : usage.estimatedTokens
                  ? 'Tokens, estimated'
                  : 'Tokens'
            }
            value={shownTokens === null ? unknown : formatCompact(shownTokens)}
            title={tokens === null ? undefined : describeTokens(usage)}
            ceiling={maxTokens && { text: formatCompact(maxTokens), share: charged.tokens / maxTokens }}
          />
          {usage.thinkingTokens !== undefined && (
            <Meter label="Thinking tokens" value={formatCompact(usage.thinkingTokens)} />
          )}
          <Meter
            label={maxCostUsd ? 'Cost, with reserved' : usage.costEstimated ? 'Cost, estimated' : 'Cost'}
            value={cost === null ? unknown : formatDollars(cost)}
            title={usage.costEstimated ? 'From the price that you entered' : undefined}
            ceiling={maxCostUsd && { text: formatDollars(maxCostUsd), share: charged.costUsd / maxCostUsd }}
          />
        </>
      )}
      {state.stop?.reason !== 'imported' && (
        <Meter
          label="Time"
          value={formatDuration(elapsed)}
          ceiling={
            maxSeconds && { text: formatDuration(maxSeconds * 1000), share: elapsed / maxSeconds / 1000 }
          }
        />
      )}
    </dl>
  );
}

interface MeterProps {
  readonly label: string;
  readonly value: string;
  readonly title?: string;
  readonly ceiling?: { readonly text: string; readonly share: number } | 0 | null;
}

function Meter({ label, value, title, ceiling }: MeterProps): ReactNode {
  return (
    <div title={title}>
      <dt className="faint">{label}</dt>
      <dd>
        {value}
        {ceiling ? (
          <>
            <span className="faint"> of {ceiling.text}</span>
            <span className="meter-bar">
              <span style={{ width: `${Math.min(100, 100 * ceiling.share)}%` }} />
            </span>
          </>
        ) : null}
      </dd>
    </div>
  );
}
