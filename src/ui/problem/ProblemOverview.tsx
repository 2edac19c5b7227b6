import { ArrowDown, ArrowUp, Crosshair } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '../../base/wording';
import { SEED_CODE } from '../../formats/code/changes';
import { joinWords } from '../../formats/words';
import { describeBelief } from '../../problem/beliefs';
import { hasCode } from '../../problem/code/files';
import { describeCondition } from '../../problem/conditions';
import { concurrencyOf, factsOf } from '../../problem/evaluators/kinds';
import { domainOf, type Parameter } from '../../problem/parameters/table';
import { combined } from '../../problem/requirements';
import type { Problem } from '../../problem/schema';
import { CodeDiff } from '../code/CodeDiff';
import './problem.css';

export function SimulatedBadge(): ReactNode {
  return (
    <span className="badge" title="A formula stands in for real measurements.">
      Simulated
    </span>
  );
}

export function ProblemOverview({ problem }: { problem: Problem }): ReactNode {
  const {
    description,
    objectives,
    requirements = [],
    parameters,
    constraints,
    beliefs = [],
    seeds,
  } = problem;
  return (
    <div className="stack overview">
      {description && <p className="prose soft">{description.trim()}</p>}
      <section>
        <h2>Objectives</h2>
        <dl>
          {objectives.map(({ name, goal, target, unit, description: note }) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>
                <span className="goal">
                  {{ min: <ArrowDown />, max: <ArrowUp />, target: <Crosshair /> }[goal]}
                  {{ min: 'minimise', max: 'maximise', target: `come near to ${target}` }[goal]}
                  {unit && ` (${unit})`}
                </span>
                {note && <p className="faint">{note}</p>}
              </dd>
            </div>
          ))}
        </dl>
      </section>
      {requirements.length > 0 && (
        <section>
          <h2>Requirements</h2>
          <dl>
            {combined(requirements).map(({ name, min, max }) => (
              <div key={name}>
                <dt>{name}</dt>
                <dd>
                  {[min !== undefined && `at least ${min}`, max !== undefined && `at most ${max}`]
                    .filter(Boolean)
                    .join(' and ')}
                </dd>
              </div>
            ))}
          </dl>
        </section>
      )}
      <section>
        <h2>Parameters</h2>
        <dl>
          {Object.entries(parameters).map(([name, parameter]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>
                {valuesOf(parameter)}
                {parameter.description && <p className="faint">{parameter.description}</p>}
              </dd>
            </div>
          ))}
        </dl>
      </section>
      {hasCode(parameters) && (
        <section className="stack tight">
          <h2>The seed&apos;s code</h2>
          <CodeDiff parameters={parameters} to={SEED_CODE} />
        </section>
      )}
      {constraints.length > 0 && (
        <section>
          <h2>Constraints</h2>
          <pre className="block">{constraints.join('\n')}</pre>
        </section>
      )}
      {beliefs.length > 0 && (
        <section className="stack tight">
          <h2>Beliefs</h2>
          <ul className="soft prose">
            {beliefs.map((belief, index) => (
              <li key={index}>{describeBelief(belief)}</li>
            ))}
          </ul>
        </section>
      )}
      <section className="stack tight">
        <h2>Evaluator</h2>
        <EvaluatorSummary evaluator={problem.evaluator} steps={problem.steps} />
      </section>
      {seeds.length > 0 && (
        <p className="faint">
          The run first measures {counted(seeds.length, 'seed')}, and says whether it did better.
        </p>
      )}
    </div>
  );
}

export function EvaluatorSummary({ evaluator, steps }: Pick<Problem, 'evaluator' | 'steps'>): ReactNode {
  const { sentence, verbatim } = factsOf(evaluator).summarise(evaluator, joinWords);
  const { repeats = 1 } = evaluator;
  const sentences = [
    sentence,
    steps && `An evaluation has ${counted(steps, 'step')}, and may be stopped after any.`,
    repeats > 1 && `Each candidate is measured ${repeats} times.`,
    concurrencyOf(evaluator, Infinity) === 1 && 'One evaluation runs at a time.',
  ];
  return (
    <>
      <p className="soft prose">{sentences.filter(Boolean).join(' ')}</p>
      {verbatim && <pre className="block">{verbatim}</pre>}
    </>
  );
}

function valuesOf(parameter: Parameter): string {
  const condition = describeCondition(parameter);
  return [
    domainOf(parameter).describe() + (parameter.unit ? ` (${parameter.unit})` : ''),
    ...(domainOf(parameter).range?.log ? ['on a log scale'] : []),
    ...(condition ? [`only when ${condition}`] : []),
  ].join(', ');
}
