import { Check, Copy } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { asText, own } from '../../problem/json';
import type { Config } from '../../problem/schema';
import { canTryAgain } from '../../run/again';
import type { Candidate, ValidCandidate } from '../../run/candidate';
import { candidateById, isValid, wasMeasured, type RunState } from '../../run/state';
import { formatChange, formatNumber } from '../controls/format';
import { AgainButton } from '../failures/AgainButton';
import { InsightText } from '../insights/InsightText';
import { generationName, type Moment } from '../run/moment';
import { select, useView } from '../run/view';
import { CandidateLinks } from './CandidateLinks';
import { AUTHOR_LABELS, standingOf } from './standing';

/** Everything about the selected candidate, or about the best while none is selected. */
export function CandidatePanel({ moment }: { moment: Moment }): ReactNode {
  const selected = useView((view) => view.selected);
  const best = moment.record?.best;
  const candidate = selected === null ? best : candidateById(moment.state, selected);
  return (
    <section id="candidate" className="card padded stack candidate-panel" aria-label="Candidate" tabIndex={0}>
      {candidate ? (
        <Details key={candidate.id} candidate={candidate} moment={moment} />
      ) : (
        <p className="empty">
          The best candidate is shown here, or any that you select in the chart or the table.
        </p>
      )}
    </section>
  );
}

function Details({ candidate, moment }: { candidate: Candidate; moment: Moment }): ReactNode {
  const {
    id,
    generation,
    round,
    author,
    parents,
    reason,
    insight,
    feedback,
    rendered,
    sameAs,
    measurements,
  } = candidate;
  const { label, mark } = standingOf(candidate, moment);
  const byModel = author.startsWith('model');
  const output = measurements.find((outcome) => outcome?.output)?.output;
  return (
    <>
      <div className="stack tight">
        <div className="row apart">
          <div className="row">
            <h2>Candidate {id}</h2>
            <span
              className={`badge ${{ front: 'accent', failed: 'warm', dominated: '', pending: '' }[mark]}`}
              title={
                label === 'Best'
                  ? 'The member of the front whose worst rank over the objectives is best'
                  : undefined
              }
            >
              {label === 'Best' ? 'Best: the most balanced' : label}
            </span>
          </div>
          {label !== 'Best' && moment.record?.best && (
            <button className="link faint-link" onClick={() => select(null)}>
              Show the best
            </button>
          )}
        </div>
        <p className="faint">
          {AUTHOR_LABELS[author]}
          {generation > 0 && ` · ${generationName(generation)}`}
          {byModel && round > 0 && `, repair round ${round}`}
          {parents.length > 0 && (
            <>
              {' '}
              · parents <CandidateLinks ids={parents} />
            </>
          )}
        </p>
      </div>
      {candidate.status === 'valid' && <Results candidate={candidate} state={moment.state} />}
      {candidate.status === 'failed' && (
        <div className="notice warm">
          <div>
            <p className="faint">
              Failed in the phase “{candidate.failure.phase}”{wasMeasured(candidate) ? '' : ', at no cost'}
            </p>
            <p className="prose">{candidate.failure.message}</p>
          </div>
        </div>
      )}
      {canTryAgain(candidate) && <AgainButton state={moment.state} type="tryAgain" ids={[id]} />}
      {insight && <InsightText title="Insight" insight={insight} />}
      {sameAs !== null && (
        <p className="faint">
          Not measured again: it builds the same artifact as <CandidateLinks ids={[sameAs]} />
        </p>
      )}
      <ConfigList config={candidate.config} state={moment.state} />
      {reason && (
        <InsightText title="Reason" insight={{ text: reason, source: byModel ? 'model' : 'computed' }} />
      )}
      <Passage title="As the evaluator reads it" text={rendered} code />
      <Passage title="Evaluator's feedback" text={feedback} />
      <Passage
        title="Earlier failures"
        text={candidate.earlierFailures.map(({ message }) => message).join('\n')}
      />
      <Passage title="Console output" text={output} code />
      {candidate.status === 'valid' && sameAs === null && moment.state.stop && (
        <AgainButton state={moment.state} type="measureAgain" ids={[id]} />
      )}
    </>
  );
}

function Results({ candidate, state }: { candidate: ValidCandidate; state: RunState }): ReactNode {
  const seeds = state.candidates
    .slice(0, state.problem.seeds.length)
    .filter(isValid)
    .filter(({ author }) => author === 'seed');
  const seed = seeds.length === 1 && candidate.author !== 'seed' ? seeds[0] : undefined;
  const metrics = Object.entries(candidate.metrics);
  return (
    <div className="stack tight">
      <dl className="results figures">
        {state.problem.objectives.map(({ name, unit }) => {
          const value = candidate.objectives[name] ?? NaN;
          const change = seed && formatChange(seed.objectives[name] ?? NaN, value);
          return (
            <div key={name}>
              <dt className="faint">{name}</dt>
              <dd title={String(value)}>
                <strong>{formatNumber(value)}</strong> <span className="soft">{unit}</span>
                {change && <p className="faint">{change} on the seed</p>}
              </dd>
            </div>
          );
        })}
      </dl>
      {candidate.measurements.length > 1 && (
        <p className="faint">The mean of {candidate.measurements.length} measurements.</p>
      )}
      {metrics.length > 0 && (
        <p className="faint prose">
          Also measured: {metrics.map(([name, value]) => `${name} ${formatNumber(value)}`).join(', ')}
        </p>
      )}
    </div>
  );
}

function ConfigList({ config, state }: { config: Config; state: RunState }): ReactNode {
  const [copied, setCopied] = useState(false);
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(JSON.stringify(config, null, 2));
    setCopied(true);
  };
  return (
    <div>
      <div className="row apart">
        <h3>Config</h3>
        {isSecureContext && (
          <button className="button quiet small" onClick={() => void copy()}>
            {copied ? <Check /> : <Copy />}
            {copied ? 'Copied' : 'Copy as JSON'}
          </button>
        )}
      </div>
      <dl className="config figures">
        {Object.entries(config).map(([name, value]) => {
          const parameter = own(state.problem.parameters, name);
          const long = parameter?.type === 'text' || typeof value === 'object';
          return (
            <div key={name} className={long ? 'long' : undefined}>
              <dt className="soft">{name}</dt>
              <dd>
                {long ? (
                  <pre className="block">
                    {typeof value === 'string' ? value : JSON.stringify(value, null, 2)}
                  </pre>
                ) : (
                  asText(value)
                )}
                {!long && parameter?.unit && <span className="faint"> {parameter.unit}</span>}
              </dd>
            </div>
          );
        })}
      </dl>
    </div>
  );
}

function Passage({
  title,
  text,
  code,
}: {
  title: string;
  text: string | null | undefined;
  code?: boolean;
}): ReactNode {
  if (!text) return null;
  return (
    <div className="stack tight">
      <h3>{title}</h3>
      {code ? <pre className="block">{text}</pre> : <p className="prose insight-body">{text}</p>}
    </div>
  );
}
