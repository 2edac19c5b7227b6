import { Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { spreadOf } from '../../analysis/measurements';
import { validSeeds } from '../../analysis/seeds';
import { asText, own } from '../../base/json';
import { canTryAgain } from '../../engine/again';
import { canWithdraw } from '../../engine/manual';
import { domainOf } from '../../problem/parameters/table';
import type { Config } from '../../problem/schema';
import { wasMeasured, type Candidate, type ValidCandidate } from '../../run/candidate';
import { candidateById } from '../../run/state/candidates';
import type { RunState } from '../../run/state/state';
import { CopyButton } from '../controls/CopyButton';
import { formatNumber } from '../controls/format';
import { AgainButton } from '../failures/AgainButton';
import { InsightText } from '../insights/InsightText';
import { generationName, type Moment } from '../run/moment';
import { select, useView } from '../run/view';
import { measureAgain } from '../session/commands';
import { CandidateActions } from './CandidateActions';
import { CandidateLinks } from './CandidateLinks';
import { Change } from './Change';
import { FailureNotice, Measures, Passage } from './parts';
import { AUTHOR_LABELS, standingOf } from './standing';

/** Everything about the selected candidate, or about the best while none is selected. */
export function CandidatePanel({ moment }: { moment: Moment }): ReactNode {
  const selected = useView((view) => view.selected);
  const { best } = moment;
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
              {label === 'Best' && moment.state.problem.objectives.length > 1
                ? 'Best: the most balanced'
                : label}
            </span>
          </div>
          {moment.best && moment.best.id !== id && (
            <button className="link faint-link" onClick={() => select(null)}>
              Show {moment.opinionated ? 'your choice' : 'the best'}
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
      <CandidateActions candidate={candidate} moment={moment} />
      {candidate.status === 'valid' && <Results candidate={candidate} state={moment.state} />}
      {candidate.status === 'failed' && (
        <FailureNotice failure={candidate.failure} free={!wasMeasured(candidate)} />
      )}
      {canTryAgain(candidate) && <AgainButton state={moment.state} type="tryAgain" ids={[id]} />}
      {label === 'Screened out' && candidate.screened && (
        <InsightText
          title="Not measured, at no cost"
          insight={{ text: candidate.screened, source: 'computed' }}
        />
      )}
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
      <Passage
        title="Input, output and error"
        text={measurements.flatMap((outcome) => outcome?.folder ?? []).join('\n')}
        code
      />
      {canWithdraw(moment.state, id) && moment.state.stop && (
        <div className="row">
          <button
            className="button small"
            onClick={() => measureAgain(moment.state.id, { type: 'withdraw', ids: [id], changes: {} })}
          >
            <Undo2 />
            Take the result back
          </button>
          <span className="faint">If it was entered wrongly</span>
        </div>
      )}
      {candidate.status === 'valid' && sameAs === null && moment.state.stop && (
        <AgainButton state={moment.state} type="measureAgain" ids={[id]} />
      )}
    </>
  );
}

function Results({ candidate, state }: { candidate: ValidCandidate; state: RunState }): ReactNode {
  const seeds = validSeeds(state);
  const seed = seeds.length === 1 && candidate.author !== 'seed' ? seeds[0] : undefined;
  const measures = state.problem.objectives.map(({ name, unit, goal }) => {
    const value = candidate.objectives[name] ?? NaN;
    const from = seed?.objectives[name];
    const change = from !== undefined && from !== value && (
      <>
        <Change from={from} to={value} goal={goal} /> than seed
      </>
    );
    const spread = spreadOf(state, candidate, name)?.map(formatNumber).join(' to ');
    return { name, unit, value, remarks: [spread, change] };
  });
  const { length } = candidate.measurements;
  return (
    <Measures
      measures={measures}
      metrics={candidate.metrics}
      note={length > 1 ? `The mean of ${length} measurements, with their range.` : undefined}
    />
  );
}

function ConfigList({ config, state }: { config: Config; state: RunState }): ReactNode {
  return (
    <div>
      <div className="row apart">
        <h3>Config</h3>
        <CopyButton label="Copy as JSON" text={JSON.stringify(config, null, 2)} />
      </div>
      <dl className="config figures">
        {Object.entries(config).map(([name, value]) => {
          const parameter = own(state.problem.parameters, name);
          const long = Boolean(parameter && domainOf(parameter).text) || typeof value === 'object';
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
