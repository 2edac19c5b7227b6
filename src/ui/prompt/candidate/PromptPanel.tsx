import { Download, Pencil } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { counted } from '../../../base/wording';
import type { Candidate } from '../../../run/candidate';
import { candidateById } from '../../../run/state/candidates';
import type { RunState } from '../../../run/state/state';
import { componentsIn, lengthOf, scoreOf } from '../../../searches/prompt/problem/problem';
import { configOf } from '../../../searches/prompt/scoring/rows';
import { promptById, SEED, type Evolution } from '../../../searches/prompt/state/state';
import { describeDecision, STANDINGS } from '../../../searches/prompt/wording';
import { CandidateLinks } from '../../candidates/CandidateLinks';
import { FailureNotice, Measures } from '../../candidates/parts';
import { CopyButton } from '../../controls/CopyButton';
import { Notice } from '../../controls/Notice';
import { Segmented } from '../../controls/Segmented';
import { WordDiff } from '../../controls/text/WordDiff';
import { formatDollars, formatDuration, formatNumber } from '../../controls/format';
import { download, fileStem } from '../../export/download';
import { InsightText } from '../../insights/InsightText';
import { select, useView } from '../../run/view';
import { EditDialog } from './EditDialog';
import { KIND_LABELS } from '../Iterations';
import { Reflections } from './Reflections';
import { RowLinks } from '../rows/RowLinks';
import { comparisonsOf } from './row-changes';

interface Props {
  readonly state: RunState;
  readonly evolution: Evolution;
  readonly best: number | null;
}

/** The story of the selected candidate, or of the best while none is selected. */
export function PromptPanel(props: Props): ReactNode {
  const selected = useView((view) => view.selected);
  const candidate = candidateById(props.state, selected ?? props.best ?? SEED);
  return (
    <section id="candidate" className="card padded stack candidate-panel" aria-label="Candidate" tabIndex={0}>
      {candidate ? (
        <Story key={candidate.id} candidate={candidate} {...props} />
      ) : (
        <p className="empty">The best prompt is shown here.</p>
      )}
    </section>
  );
}

function Story({ state, evolution, best, candidate }: Props & { candidate: Candidate }): ReactNode {
  const { id, parents } = candidate;
  const { standing, copied, iteration: index } = promptById(evolution, id);
  const iteration = evolution.iterations[index];
  const decision = describeDecision(evolution, id);
  return (
    <>
      <div className="stack tight">
        <div className="row apart">
          <div className="row">
            <h2>Candidate {id}</h2>
            <span className={`badge ${id === best ? 'accent' : standing === 'refused' ? 'warm' : ''}`}>
              {id === best ? 'Best' : STANDINGS[standing]}
            </span>
          </div>
          {id !== best && best !== null && (
            <button className="link faint-link" onClick={() => select(null)}>
              Show the best
            </button>
          )}
        </div>
        <p className="faint">
          {iteration && KIND_LABELS[iteration.kind]}
          {index > 0 && ` · Iteration ${index}`}
          {parents.length > 0 && (
            <>
              {' '}
              · from <CandidateLinks ids={parents} />
            </>
          )}
        </p>
      </div>
      <Figures evolution={evolution} candidate={candidate} />
      {candidate.status === 'failed' && (
        <FailureNotice failure={candidate.failure} free={candidate.failure.phase !== 'evaluate'} />
      )}
      <Texts state={state} evolution={evolution} candidate={candidate} />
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

function Figures({ evolution, candidate }: { evolution: Evolution; candidate: Candidate }): ReactNode {
  if (candidate.status !== 'valid') return null;
  const {
    id,
    objectives,
    config,
    metrics: { cost, latency, tokens, ...others },
  } = candidate;
  const { name } = scoreOf(evolution.problem);
  const seed = id === SEED ? null : promptById(evolution, SEED).score;
  const perRow = [
    tokens !== undefined && `${Math.round(tokens)} tokens`,
    cost !== undefined && formatDollars(cost),
    latency !== undefined && formatDuration(latency),
  ].filter(Boolean);
  return (
    <Measures
      measures={Object.entries(objectives).map(([objective, value]) =>
        objective === name
          ? {
              name: `${name} in validation`,
              value,
              remarks: [seed === null ? null : `The seed has ${formatNumber(seed)}`],
            }
          : {
              name: objective,
              value,
              unit: objective === 'length' ? 'characters' : undefined,
              remarks: [
                objective === 'length' && seed !== null && lengthOf(config) > 0
                  ? `The seed has ${lengthOf(evolution.problem.components)}`
                  : null,
              ],
            },
      )}
      metrics={others}
      note={perRow.length > 0 ? `For each row: ${perRow.join(', ')}.` : undefined}
    />
  );
}

function Texts({
  state,
  evolution,
  candidate: { id, config, parents },
}: Omit<Props, 'best'> & { candidate: Candidate }): ReactNode {
  const bases = Object.fromEntries(
    [...new Set([...parents, ...(id === SEED ? [] : [SEED])])].map((base) => [`from ${base}`, base]),
  );
  const [view, setView] = useState(Object.keys(bases)[0] ?? 'text');
  const [editing, setEditing] = useState(false);
  const components = componentsIn(config);
  const entries = Object.entries(components);
  const base = bases[view];
  const old = base === undefined ? null : componentsIn(configOf(state, base));
  const [only] = entries.length === 1 ? Object.values(components) : [];
  const whole = only ?? JSON.stringify(components, null, 2);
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
          <WordDiff from={old?.[name] ?? text} to={text} />
        </div>
      ))}
      <div className="row">
        <CopyButton
          className="button small"
          label={only === undefined ? 'Copy as JSON' : 'Copy'}
          text={whole}
        />
        <button
          className="button small"
          onClick={() =>
            download(`${fileStem(state.problem.name)}-${id}.${only === undefined ? 'json' : 'txt'}`, whole)
          }
        >
          <Download />
          Download
        </button>
        {!evolution.problem.sealed && (
          <button className="button small" onClick={() => setEditing(true)}>
            <Pencil />
            Edit as a new candidate
          </button>
        )}
      </div>
      {editing && (
        <EditDialog state={state} parent={id} components={components} onClose={() => setEditing(false)} />
      )}
    </div>
  );
}
