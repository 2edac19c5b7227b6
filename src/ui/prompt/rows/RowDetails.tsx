import type { ReactNode } from 'react';
import { rounded } from '../../../base/wording';
import { inputsOf } from '../../../searches/prompt/problem/problem';
import type { DataRow, PromptProblem } from '../../../searches/prompt/problem/schema';
import { fieldsAsText } from '../../../models/text/layout';
import type { RowResult } from '../../../searches/prompt/state/records';
import { ERROR_SOURCES } from '../../../searches/prompt/wording';
import { Passage } from '../../candidates/parts';
import { Notice } from '../../controls/Notice';
import { formatDollars, formatDuration, formatNumber } from '../../controls/format';
import '../../insights/insights.css';
import '../prompt.css';
import { TraceSteps } from './TraceSteps';

interface Props {
  readonly problem: PromptProblem;
  readonly row: DataRow;
  readonly result: RowResult;
  /** What the scorer read from the output. */
  readonly read?: string;
}

/** The result of one candidate on one row. */
export function RowDetails({ problem, row, result, read }: Props): ReactNode {
  const { score, output, earlier = [], trace, feedback, error, values = {}, clipped } = result;
  const { latencyMs, inputTokens, outputTokens, costUsd } = result;
  const facts = [
    ...Object.entries(values).map(([name, value]) => `${name} ${formatNumber(value)}`),
    latencyMs !== null && formatDuration(latencyMs),
    inputTokens !== null && `${inputTokens} tokens in, ${outputTokens ?? '?'} out`,
    costUsd !== null && formatDollars(costUsd),
    clipped && 'a long text is cut here, but was scored whole',
  ];
  if (problem.sealed === 'gepa')
    return (
      <p className="soft">Score {rounded(score ?? NaN)}. GEPA&apos;s result holds no inputs or feedback.</p>
    );
  return (
    <div className="stack row-details">
      <div className="insight-pair">
        <Passage title="Input" text={fieldsAsText(inputsOf(problem, row.fields))} code />
        {earlier.map((text, step) => (
          <Passage key={step} title={`Output of step ${step + 1}`} text={text} code />
        ))}
        <Passage title="Output" text={output || (error ? '' : '(empty)')} code />
      </div>
      {trace && <TraceSteps trace={trace} components={problem.components} />}
      {error && (
        <Notice warm>
          Error from {ERROR_SOURCES[error.source]}: {error.message}
        </Notice>
      )}
      {read && <p className="prose insight-body soft">Read from the output: {read}</p>}
      <div className="row-score">
        <span className={`badge figures ${error ? 'warm' : ''}`}>
          {score === null ? 'Counts as the worst score' : `Score ${rounded(score)}`}
        </span>
        <p className="prose insight-body">{feedback}</p>
      </div>
      <p className="faint figures">{facts.filter(Boolean).join(' · ')}</p>
    </div>
  );
}
