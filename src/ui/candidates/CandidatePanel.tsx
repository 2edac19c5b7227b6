import type { ReactNode } from 'react';
import { spreadOf } from '../../analysis/measurements';
import { measurementCount, varies } from '../../analysis/uncertainty';
import { isConfirmedGain } from '../../analysis/verdicts';
import { asText, isJsonList, own } from '../../base/json';
import { counted } from '../../base/wording';
import { canMeasureAgain, canTryAgain } from '../../engine/requeue';
import { hasCode, withoutCode } from '../../problem/code/files';
import { domainOf } from '../../problem/parameters/table';
import type { Config } from '../../problem/schema';
import { numbersOf, wasMeasured, type Candidate, type ValidCandidate } from '../../run/candidate';
import { validSeeds } from '../../run/noise/claim';
import { errorOf } from '../../run/noise/state';
import { candidateById } from '../../run/state/candidates';
import type { RunState } from '../../run/state/state';
import { CandidateCode } from '../code/CandidateCode';
import { Suspicion } from '../code/Suspicion';
import { formatNumber } from '../controls/format';
import { CopyButton } from '../controls/text/CopyButton';
import { Progress } from '../curves/Progress';
import { AgainButton } from '../failures/AgainButton';
import { InsightText } from '../insights/InsightText';
import { EnteredResults } from '../manual/EnteredResults';
import { Indistinct } from '../noise/Indistinct';
import { ItemChips } from '../parameters/ItemChips';
import { RequirementList } from '../requirements/RequirementList';
import { ExcludedResults } from '../revision/ExcludedResults';
import { generationName, type Moment } from '../run/moment';
import { useView } from '../run/view';
import { CandidateActions } from './CandidateActions';
import { CandidateCard, CandidateHeading } from './CandidateCard';
import { CandidateLinks } from './CandidateLinks';
import { Change } from './Change';
import { SeedTie } from './SeedTie';
import { FailureNotice, Measures, Passage } from './parts';
import { AUTHOR_LABELS, standingOf } from './standing';

/** Everything about the selected candidate, or about the best while none is selected. */
export function CandidatePanel({ moment }: { moment: Moment }): ReactNode {
  const selected = useView((view) => view.selected);
  const { best, nearest } = moment;
  const candidate = selected === null ? (best ?? nearest) : candidateById(moment.state, selected);
  return (
    <CandidateCard empty="The best candidate is shown here, or any that you select in the chart or the table.">
      {candidate && <Details key={candidate.id} candidate={candidate} moment={moment} />}
    </CandidateCard>
  );
}

const BADGE_TONES = { front: 'accent', failed: 'warm', unmet: 'warm', dominated: '', pending: '' };

function whyBestIs(state: RunState, id: number): { label: string; title: string } {
  if (isConfirmedGain(state, id))
    return { label: 'Best: confirmed', title: 'Fresh measurements showed that it is better than the seed' };
  return {
    label: state.problem.objectives.length > 1 ? 'Best: the most balanced' : 'Best',
    title: 'The member of the front whose worst rank over the objectives is best',
  };
}

function Details({ candidate, moment }: { candidate: Candidate; moment: Moment }): ReactNode {
  const { id, generation, round, author, reason, insight, sameAs, measurements } = candidate;
  const { state, best, hasPreferences } = moment;
  const { label, mark } = standingOf(candidate, moment);
  const whyBest = label === 'Best' ? whyBestIs(state, id) : null;
  const byModel = author.startsWith('model');
  const output = measurements.find((outcome) => outcome?.output)?.output;
  const when = generation > 0 ? ` · ${generationName(generation)}` : '';
  const isCode = hasCode(state.problem.parameters);
  const mending = candidate.mends === undefined ? '' : `, mends #${candidate.mends}`;
  // With code, every call is a round of its own.
  const repair = isCode ? mending : byModel && round > 0 ? `, repair round ${round}` : '';
  return (
    <>
      <CandidateHeading
        candidate={candidate}
        badge={
          <span className={`badge ${BADGE_TONES[mark]}`} title={whyBest?.title}>
            {whyBest?.label ?? label}
          </span>
        }
        origin={AUTHOR_LABELS[author] + when + repair}
        parentsLabel={candidate.parents.length > 1 ? 'parents' : 'parent'}
        backLabel={best !== null && best.id !== id && `Show ${hasPreferences ? 'your pick' : 'the best'}`}
      />
      <CandidateActions candidate={candidate} moment={moment} />
      {candidate.status === 'valid' && <Results candidate={candidate} state={state} />}
      {candidate.status === 'valid' && (
        <RequirementList requirements={state.problem.requirements} values={numbersOf(candidate)} />
      )}
      {whyBest && author === 'seed' && <SeedTie moment={moment} />}
      <Suspicion candidate={candidate} state={state} />
      {candidate.status === 'valid' && <Indistinct candidate={candidate} moment={moment} />}
      {candidate.status === 'excluded' && <ExcludedResults candidate={candidate} state={state} />}
      <Progress candidate={candidate} state={state} />
      {candidate.status === 'failed' && (
        <FailureNotice failure={candidate.failure} free={!wasMeasured(candidate)} />
      )}
      {canTryAgain(candidate) && <AgainButton state={state} type="tryAgain" ids={[id]} />}
      {(label === 'Screened out' || label === 'Withdrawn') && candidate.screened && (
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
      {isCode && <CandidateCode candidate={candidate} state={state} />}
      <ConfigList config={withoutCode(state.problem.parameters, candidate.config)} state={state} />
      {reason && !isCode && (
        <InsightText title="Reason" insight={{ text: reason, source: byModel ? 'model' : 'computed' }} />
      )}
      <Passage title="As the evaluator reads it" text={candidate.rendered} code />
      <Passage title="Evaluator's feedback" text={candidate.feedback} />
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
      {state.stop && <EnteredResults candidate={candidate} state={state} />}
      {canMeasureAgain(candidate) && candidate.status !== 'stopped' && sameAs === null && state.stop && (
        <AgainButton state={state} type="measureAgain" ids={[id]} />
      )}
    </>
  );
}

function Results({ candidate, state }: { candidate: ValidCandidate; state: RunState }): ReactNode {
  if (candidate.outdated) return <OutdatedResults candidate={candidate} state={state} />;
  const seeds = validSeeds(state).filter(({ outdated }) => !outdated);
  const seed = seeds.length === 1 && candidate.author !== 'seed' ? seeds[0] : undefined;
  const measures = state.problem.objectives.map((objective) => {
    const { name, unit, goal, target } = objective;
    const aim = goal === 'target' && `target ${target}`;
    const value = candidate.objectives[name] ?? NaN;
    const from = seed?.objectives[name];
    const change = from !== undefined && from !== value && (
      <>
        <Change from={from} to={value} objective={objective} /> than seed
      </>
    );
    if (varies(state, name)) {
      const mean = `mean ${formatNumber(candidate.means[name] ?? NaN)}`;
      const error = errorOf(state.noise, candidate, name);
      // Only a confirmation may claim a gain. A difference is called an estimate, and left out if luck could explain it.
      const isClear =
        seed && Math.abs(value - (from ?? NaN)) > 2 * Math.hypot(error, errorOf(state.noise, seed, name));
      return { name, unit, value, error, remarks: [aim, mean, isClear && <>estimated {change}</>] };
    }
    const spread = spreadOf(state, candidate, name)?.map(formatNumber).join(' to ');
    return { name, unit, value, remarks: [aim, spread, change] };
  });
  const length = measurementCount(state, candidate);
  const meanNote = length > 1 ? `The mean of ${length} measurements, with their range.` : undefined;
  const estimateNote = `Estimates ± their standard error, above the plain mean of ${counted(measurementCount(state, candidate), 'measurement')}.`;
  return (
    <Measures
      measures={measures}
      metrics={candidate.metrics}
      note={measures.some(({ name }) => varies(state, name)) ? estimateNote : meanNote}
    />
  );
}

/** They are compared with nothing, since they were not measured under the present set-up. */
function OutdatedResults({ candidate, state }: { candidate: ValidCandidate; state: RunState }): ReactNode {
  const measures = state.problem.objectives.map(({ name, unit }) => ({
    name,
    unit,
    value: candidate.objectives[name] ?? NaN,
    remarks: [`measured as ${formatNumber(candidate.means[name] ?? NaN)}`],
  }));
  const note = 'Converted from an earlier set-up. Measure it again to let it back on the front.';
  return <Measures measures={measures} metrics={candidate.metrics} note={note} />;
}

function ConfigList({ config, state }: { config: Config; state: RunState }): ReactNode {
  if (Object.keys(config).length === 0) return null;
  return (
    <div>
      <div className="row apart">
        <h3>Config</h3>
        <CopyButton label="Copy as JSON" text={JSON.stringify(config, null, 2)} />
      </div>
      <dl className="config figures">
        {Object.entries(config).map(([name, value]) => {
          const parameter = own(state.problem.parameters, name);
          const { text, items, choices } = parameter ? domainOf(parameter) : {};
          const long = Boolean(text) || (typeof value === 'object' && !choices);
          return (
            <div key={name} className={long ? 'long' : undefined}>
              <dt className="soft">{name}</dt>
              <dd>
                {items && isJsonList(value) ? (
                  <ItemChips list={value} ordered={items.ordered} />
                ) : long ? (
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
