import { memo, useDeferredValue, type ReactNode } from 'react';
import { causesOf, insightAt, turnoverOf, volumesOf, type ComparedRuns } from '../../analysis/differences';
import { rounded, shorten } from '../../base/wording';
import type { ValidCandidate } from '../../run/candidate';
import { CandidateLinks } from '../candidates/CandidateLinks';
import { FiguresTable } from '../controls/figures/FiguresTable';
import { formatChange, formatNumber } from '../controls/format';
import { Panel } from '../controls/Panel';
import { ShareBar } from '../controls/figures/ShareBar';
import { WordDiff } from '../controls/text/WordDiff';
import { ParameterDifferences } from './ParameterDifferences';

/** What changed between two generations or runs. It is deferred, so that a moving slider stays smooth. */
export function Differences(props: ComparedRuns): ReactNode {
  return <DifferencePanels from={useDeferredValue(props.from)} to={useDeferredValue(props.to)} />;
}

const DifferencePanels = memo(function DifferencePanels(props: ComparedRuns): ReactNode {
  const hasInsights = [props.from, props.to].some(
    (side) => insightAt(side, 'performance') ?? insightAt(side, 'guide'),
  );
  return (
    <>
      <Turnover {...props} />
      <ParameterDifferences {...props} />
      <CauseDifferences {...props} />
      {hasInsights && (
        <Panel title="Insights" hint="Struck out is what only A says, and marked in blue what only B says.">
          <div className="insight-pair">
            <InsightDiff {...props} title="Performance insights" kind="performance" />
            <InsightDiff {...props} title="Constraint guide" kind="guide" />
          </div>
        </Panel>
      )}
    </>
  );
});

function Turnover({ from, to }: ComparedRuns): ReactNode {
  const { joined, left, kept } = turnoverOf({ from, to });
  const volumes = volumesOf({ from, to });
  const sameRun = from.state.id === to.state.id;
  const part = (volume: number): string =>
    `${rounded((100 * volume) / (volumes.from + volumes.gained || 1), 2)}%`;
  const members = (title: string, list: readonly ValidCandidate[], linked: boolean): ReactNode => (
    <div className="stack tight">
      <h3>
        {title} ({list.length})
      </h3>
      {linked ? (
        <CandidateLinks ids={list.map(({ id }) => id)} />
      ) : (
        <p className="faint">{shorten(list.map(({ id }) => `#${id}`).join(' '), 120)}</p>
      )}
    </div>
  );
  const change = formatChange(volumes.from, volumes.to);
  return (
    <Panel
      title="The front"
      hint={`The hypervolume goes from ${formatNumber(volumes.from)} to ${formatNumber(volumes.to)}${change ? ` (${change})` : ''}. Of all that either front dominates, ${part(volumes.gained)} is B's alone and ${part(volumes.lost)} is A's.`}
    >
      <div className="turnover">
        {members(sameRun ? 'Joined' : 'Only in B', joined, true)}
        {members(sameRun ? 'Left' : 'Only in A', left, sameRun)}
        {members(sameRun ? 'Stayed' : 'In both', kept, true)}
      </div>
    </Panel>
  );
}

function CauseDifferences({ from, to }: ComparedRuns): ReactNode {
  const { causes, results } = causesOf({ from, to });
  const whose =
    from.state.id === to.state.id
      ? 'the results up to the earlier generation, and of those since'
      : "each run's results up to then";
  return (
    <Panel
      title="Causes of failure"
      hint={`As shares of ${whose}: ${results[0]} in A and ${results[1]} in B.`}
    >
      {causes.length === 0 ? (
        <p className="faint">Nothing failed on either side.</p>
      ) : (
        <FiguresTable className="cause-differences" header={['Cause', 'A', 'B']}>
          {causes.slice(0, 12).map((cause) => (
            <tr key={cause.pattern}>
              <td className="prose">{shorten(cause.pattern, 200)}</td>
              <td>
                <ShareBar warm share={cause.from / (results[0] || 1)} />
              </td>
              <td>
                <ShareBar warm share={cause.to / (results[1] || 1)} />
              </td>
            </tr>
          ))}
        </FiguresTable>
      )}
      {causes.length > 12 && <p className="faint">These are the commonest of {causes.length} causes.</p>}
    </Panel>
  );
}

function InsightDiff(props: ComparedRuns & { title: string; kind: 'guide' | 'performance' }): ReactNode {
  const from = insightAt(props.from, props.kind);
  const to = insightAt(props.to, props.kind);
  const sources = new Set([from?.source, to?.source].flatMap((source) => source ?? []));
  return (
    <div className="stack tight">
      <div className="row">
        <h3>{props.title}</h3>
        {[...sources].map((source) => (
          <span key={source} className="badge">
            {source === 'model' ? 'By the model' : 'Computed'}
          </span>
        ))}
      </div>
      {sources.size > 0 ? (
        <WordDiff from={from?.text ?? ''} to={to?.text ?? ''} byLine />
      ) : (
        <p className="faint">Neither side has one.</p>
      )}
    </div>
  );
}
