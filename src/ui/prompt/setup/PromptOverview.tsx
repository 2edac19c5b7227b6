import type { ReactNode } from 'react';
import { own } from '../../../base/json';
import { counted } from '../../../base/wording';
import type { Problem } from '../../../problem/schema';
import { canBeExample, exampleText } from '../../../searches/prompt/examples/text';
import { expectedColumn, promptProblemOf, scoreOf, stepName } from '../../../searches/prompt/problem/problem';
import type { PromptStep } from '../../../searches/prompt/problem/schema';
import { TextBlock } from '../../controls/text/TextBlock';
import { EvaluatorSummary } from '../../problem/ProblemOverview';
import '../prompt.css';
import { Preview } from './Preview';
import { SCORERS } from './scorers';

export function PromptOverview({ problem: given }: { problem: Problem }): ReactNode {
  const problem = promptProblemOf(given);
  const { description, components, steps = [], metric, evaluator, dataset, maxLength, sealed } = problem;
  const rows = dataset.train.slice(0, 3);
  const columns = Object.keys(rows[0]?.fields ?? {});
  const example = problem.examples && dataset.train.find((row) => canBeExample(problem, row));
  const expected = expectedColumn(problem);
  return (
    <div className="stack overview">
      {description && <p className="prose soft">{description.trim()}</p>}
      <section className="stack tight">
        <h2>Seed prompt</h2>
        {Object.entries(components).map(([name, text], _, all) => (
          <div key={name} className="stack tight">
            {all.length > 1 && <h3>{name}</h3>}
            <TextBlock text={text} />
          </div>
        ))}
        {maxLength && <p className="faint">A candidate may have {counted(maxLength, 'character')}.</p>}
      </section>
      <section className="stack tight">
        <h2>Data</h2>
        <p className="soft">
          {sealed === 'gepa'
            ? `${counted(dataset.validation.length, 'validation row')}, of which GEPA's result holds only the ids.`
            : `${counted(dataset.train.length, 'row')} to learn from, ${dataset.validation.length} to choose by, and ${dataset.test.length} that are kept back for the verdict.`}
        </p>
        {columns.length > 0 && (
          <Preview
            columns={columns}
            rows={rows.map(({ fields }) => columns.map((name) => own(fields, name)))}
          />
        )}
      </section>
      {problem.examples && example && (
        <section className="stack tight">
          <h2>Few-shot examples</h2>
          <p className="soft">
            The search picks up to {counted(problem.examples.max, 'training row')}. One is written like this:
          </p>
          <TextBlock text={exampleText(problem, example)} />
        </section>
      )}
      {steps.length > 0 && (
        <section className="stack tight">
          <h2>Messages to the task model</h2>
          {steps.map((step, index) => (
            <TextBlock
              key={index}
              text={describeMessages(step, steps.length > 1 ? stepName(step, index) : null)}
            />
          ))}
        </section>
      )}
      {(metric ?? evaluator) && (
        <section className="stack tight">
          <h2>
            {metric
              ? `Scorer: ${SCORERS[metric.type].label.toLowerCase().replace('json', 'JSON')}`
              : 'Evaluator'}
          </h2>
          {evaluator && <EvaluatorSummary evaluator={evaluator} />}
          <p className="soft">
            {metric && SCORERS[metric.type].meaning}{' '}
            {expected && `The column “${expected}” holds the answers.`}{' '}
            {scoreOf(problem).goal === 'min' && 'A lower score is better.'}
          </p>
          {metric?.type === 'judge' && <pre className="block">{metric.rubric}</pre>}
        </section>
      )}
    </div>
  );
}

function describeMessages({ system, user }: PromptStep, name: string | null): string {
  return [name && `${name}:`, system && `system: ${system}`, `user: ${user}`].filter(Boolean).join('\n');
}
