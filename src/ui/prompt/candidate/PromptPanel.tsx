import { Download, Pencil } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { counted } from '../../../base/wording';
import type { Candidate, ValidCandidate } from '../../../run/candidate';
import { candidateById } from '../../../run/state/candidates';
import type { RunState } from '../../../run/state/state';
import {
  componentsIn,
  LENGTH,
  lengthOf,
  namesExamples,
  scoreOf,
} from '../../../searches/prompt/problem/problem';
import {
  configOf,
  evolutionOf,
  promptById,
  SEED,
  type Evolution,
} from '../../../searches/prompt/state/state';
import { describeDecision, STANDINGS } from '../../../searches/prompt/wording';
import { CandidateCard, CandidateHeading } from '../../candidates/CandidateCard';
import { FailureNotice, Measures, type Measure } from '../../candidates/parts';
import { Button } from '../../controls/Button';
import { CopyButton } from '../../controls/text/CopyButton';
import { Notice } from '../../controls/Notice';
import { Segmented } from '../../controls/Segmented';
import { formatDollars, formatDuration, formatNumber } from '../../controls/format';
import { WordDiff } from '../../controls/text/WordDiff';
import { download, fileStem } from '../../export/download';
import { InsightText } from '../../insights/InsightText';
import { useView } from '../../run/view';
import { labelOf } from '../Iterations';
import { RowLinks } from '../rows/RowLinks';
import { EditDialog } from './EditDialog';
import { ExampleList } from './ExampleList';
import { Reflections } from './Reflections';
import { comparisonsOf } from './row-changes';

interface Props {
  readonly state: RunState;
  readonly candidate: Candidate;
}

/** Everything about the selected candidate, or about the best while none is selected. */
export function PromptPanel({ state, best }: { state: RunState; best: number | null }): ReactNode {
  const selected = useView((view) => view.selected);
  const candidate = candidateById(state, selected ?? best ?? SEED);
  return (
    <CandidateCard empty="The best prompt is shown here.">
      {candidate && <Details key={candidate.id} state={state} candidate={candidate} best={best} />}
    </CandidateCard>
  );
}

function Details({ state, candidate, best }: Props & { best: number | null }): ReactNode {
  const { id, parents } = candidate;
  const evolution = evolutionOf(state);
  const { standing, copied, iteration: index } = promptById(evolution, id);
  const iteration = evolution.iterations[index];
  const decision = describeDecision(evolution, id);
  const tone = id === best ? 'accent' : standing === 'refused' ? 'warm' : '';
  return (
    <>
      <CandidateHeading
        candidate={candidate}
        badge={<span className={`badge ${tone}`}>{id === best ? 'Best' : STANDINGS[standing]}</span>}
        origin={
          (iteration ? labelOf(evolution.problem, iteration) : '') +
          (index > 0 ? ` · Iteration ${index}` : '')
        }
        parentsLabel="from"
        backLabel={best !== null && best !== id && 'Show the best'}
      />
      {candidate.status === 'valid' && <Results evolution={evolution} candidate={candidate} />}
      {candidate.status === 'failed' && (
        <FailureNotice failure={candidate.failure} free={candidate.failure.phase !== 'evaluate'} />
      )}
      <Texts state={state} candidate={candidate} />
      {copied.length > 0 && (
        <Notice>
          It copies the text of {counted(copied.length, 'training row')}, which may not carry over to other
          inputs. <RowLinks rows={copied} candidates={[id, ...parents]} />
        </Notice>
      )}
      {iteration && <Reflections state={state} iteration={iteration} />}
      {decision && <InsightText title="Decision" insight={{ text: decision, source: 'computed' }} />}
      {comparisonsOf(evolution, id).map(({ where, against, compared, fixed, broken }) => (
        <div key={where} className="stack tight" role="group" aria-label={`Changes on ${where} rows`}>
          <h3>
            On {counted(compared, `${where} row`)}, against candidate {against}
          </h3>
          <p className="insight-body">
            Fixed {fixed.length} <RowLinks rows={fixed} candidates={[id, against]} tone="accent" />
          </p>
          <p className="insight-body">
            Broke {broken.length} <RowLinks rows={broken} candidates={[id, against]} tone="warm" />
          </p>
        </div>
      ))}
    </>
  );
}

function Results({ evolution, candidate }: { evolution: Evolution; candidate: ValidCandidate }): ReactNode {
  const { id, objectives, config } = candidate;
  const { cost, latency, tokens, ...others } = candidate.metrics;
  const { name } = scoreOf(evolution.problem);
  const seed = id === SEED ? null : promptById(evolution, SEED).score;
  const perRow = [
    tokens !== undefined && `${Math.round(tokens)} tokens`,
    cost !== undefined && formatDollars(cost),
    latency !== undefined && formatDuration(latency),
  ].filter(Boolean);
  const measures = Object.entries(objectives).map(([objective, value]): Measure => {
    if (objective === name)
      return {
        name: `${name} in validation`,
        value,
        remarks: [seed !== null && `The seed has ${formatNumber(seed)}`],
      };
    if (objective !== LENGTH.name) return { name: objective, value };
    const remark =
      seed !== null && lengthOf(config) > 0 && `The seed has ${lengthOf(evolution.problem.components)}`;
    return { name: objective, value, unit: LENGTH.unit, remarks: [remark] };
  });
  const note = perRow.length > 0 ? `For each row: ${perRow.join(', ')}.` : undefined;
  return <Measures measures={measures} metrics={others} note={note} />;
}

/** A candidate's components, as plain text or as changes from a parent or the seed. */
function Texts({ state, candidate: { id, config, parents } }: Props): ReactNode {
  const bases = Object.fromEntries(
    [...new Set([...parents, ...(id === SEED ? [] : [SEED])])].map((base) => [`from ${base}`, base]),
  );
  const [view, setView] = useState(Object.keys(bases)[0] ?? 'text');
  const [editing, setEditing] = useState(false);
  const evolution = evolutionOf(state);
  const components = componentsIn(config);
  const entries = Object.entries(components);
  const base = bases[view];
  const old = base === undefined ? null : componentsIn(configOf(state, base));
  const [only] = entries.length === 1 ? Object.values(components) : [];
  const whole = only ?? JSON.stringify(components, null, 2);
  const fileName = `${fileStem(state.problem.name)}-${id}.${only === undefined ? 'json' : 'txt'}`;
  const labels = Object.entries(bases).map(
    ([key, other]) => [key, other === SEED ? 'Against the seed' : `Against #${other}`] as const,
  );
  return (
    <div className="stack tight">
      {labels.length > 0 && (
        <Segmented
          label="How the text is shown"
          value={view}
          options={{ ...Object.fromEntries(labels), text: 'Text' }}
          onChange={setView}
        />
      )}
      {entries.map(([name, text]) => (
        <div key={name} className="stack tight">
          {entries.length > 1 && (
            <h3>
              {name}
              {old?.[name] === text && ', unchanged'}
            </h3>
          )}
          {namesExamples(evolution.problem, name) ? (
            <ExampleList evolution={evolution} id={id} against={base} />
          ) : (
            <WordDiff from={old?.[name] ?? text} to={text} />
          )}
        </div>
      ))}
      <div className="row">
        <CopyButton variant="small" label={only === undefined ? 'Copy as JSON' : 'Copy'} text={whole} />
        <Button variant="small" icon={Download} label="Download" onClick={() => download(fileName, whole)} />
        {!state.problem.sealed && (
          <Button
            variant="small"
            icon={Pencil}
            label="Edit as a new candidate"
            onClick={() => setEditing(true)}
          />
        )}
      </div>
      {editing && (
        <EditDialog state={state} parent={id} components={components} onClose={() => setEditing(false)} />
      )}
    </div>
  );
}
