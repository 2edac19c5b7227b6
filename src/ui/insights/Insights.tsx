import type { ReactNode } from 'react';
import type { GenerationRecord } from '../../analysis/history';
import { counted } from '../../base/wording';
import { hasCode } from '../../problem/code/files';
import type { Insight } from '../../run/candidate';
import type { Generation } from '../../run/state/generations';
import type { RunState } from '../../run/state/state';
import { asksForInsights } from '../../searches/pareto/calls';
import { CandidateLinks } from '../candidates/CandidateLinks';
import { formatNumber } from '../controls/format';
import { ShowMore } from '../controls/ShowMore';
import { generationName, type Moment } from '../run/moment';
import { InsightText } from './InsightText';

/** What each generation found and taught, from the one that the slider is on back to the first. */
export function Insights({ moment: { state, history, record } }: { moment: Moment }): ReactNode {
  const records = history.generations.filter(({ generation }) => generation <= (record?.generation ?? 0));
  if (records.length === 0)
    return (
      <p className="empty">
        The constraint guide and the performance insights appear here, after each generation.
      </p>
    );
  return (
    <ul className="entries">
      <ShowMore inList items={records.toReversed()} first={12} label={() => 'Show earlier generations'}>
        {(entry) => <Entry key={entry.generation} record={entry} state={state} />}
      </ShowMore>
    </ul>
  );
}

function Entry({ record, state }: { record: GenerationRecord; state: RunState }): ReactNode {
  const { valid, stopped, failed, duplicates, frontSize, hypervolume, best } = record;
  const generation = state.generations.findLast(({ index }) => index === record.generation);
  if (!generation) return null;
  const writer = state.generations.findLast(({ index, guide }) => guide && index <= generation.index);
  const kept =
    writer && writer !== generation ? `, kept from ${generationName(writer.index).toLowerCase()}` : '';
  const isCode = hasCode(state.problem.parameters);
  const unreadable = generation.rounds.filter((round) => round.unreadable);
  const skipped = state.calls.filter(
    (call) => call.generation === generation.index && call.failure && asksForInsights(call.kind),
  );
  return (
    <li className="stack">
      <div className="row apart">
        <h2>{generationName(record.generation)}</h2>
        <p className="faint figures">
          {valid} valid · {stopped > 0 && `${stopped} stopped · `}
          {failed} failed · {counted(duplicates, 'duplicate')} · front of {frontSize} · hypervolume{' '}
          {formatNumber(hypervolume)}
          {best && ' · best '}
          {best && <CandidateLinks ids={[best.id]} />}
        </p>
      </div>
      <div className="insight-pair">
        <InsightOrWhyNot
          title={isCode ? 'Notes on ideas' : 'Performance insights'}
          insight={generation.performance}
          why={whyNoPerformance(state, generation, frontSize)}
        />
        {(!isCode || writer) && (
          <InsightOrWhyNot
            title={`Constraint guide${kept}`}
            insight={writer?.guide}
            why={whyNone(state, state.settings.constraintGuide) ?? 'It is written after the first failure.'}
          />
        )}
      </div>
      {unreadable.length > 0 && (
        <p className="faint">
          {unreadable.length} of {generation.rounds.length} replies could not be read.{' '}
          {unreadable.at(-1)?.unreadable}
        </p>
      )}
      {skipped.length > 0 && (
        <p className="faint prose">
          {counted(skipped.length, 'call')} for insights failed: {skipped.at(-1)?.failure?.message}
        </p>
      )}
    </li>
  );
}

function InsightOrWhyNot(props: { title: string; insight?: Insight | null; why: string }): ReactNode {
  const { title, insight, why } = props;
  if (insight) return <InsightText title={title} insight={insight} />;
  return (
    <div className="stack tight">
      <h3>{title}</h3>
      <p className="faint">{why}</p>
    </div>
  );
}

function whyNone({ settings }: RunState, switchedOn: boolean): string | null {
  if (settings.proposer === 'random') return 'The random proposer gives none.';
  return switchedOn ? null : 'Switched off in the settings.';
}

function whyNoPerformance(state: RunState, { finished }: Generation, frontSize: number): string {
  const otherwise = frontSize === 0 ? 'There was no front yet.' : 'None were written.';
  return (
    whyNone(state, state.settings.performanceInsights) ??
    (finished ? otherwise : 'They are written when the generation ends.')
  );
}
