import { shorten } from '../../../../../base/wording';
import { bullets, section, sections } from '../../../../../models/text/layout';
import { describeCondition } from '../../../../../problem/conditions';
import { domainOf, type Parameter } from '../../../../../problem/parameters/table';
import { describeRequirement } from '../../../../../problem/requirements';
import type { Objective, Problem } from '../../../../../problem/schema';

/** What every call says about the problem. The evaluator's code and the benchmark keys stay out. */
export function brief(problem: Problem): string {
  const { name, description, objectives, requirements = [], parameters, constraints } = problem;
  return sections(
    `# Problem: ${shorten(name, 200)}`,
    shorten(description.trim(), 8000),
    section('Objectives', bullets(objectives.map(objectiveLine))),
    section(
      'Requirements (limits on measured results: a candidate that misses one cannot be on the front)',
      shorten(bullets(requirements.map(describeRequirement)), 8000),
    ),
    section(
      'Parameters',
      bullets(Object.entries(parameters).map(([key, parameter]) => parameterLine(key, parameter))),
    ),
    section(
      'Constraints (JavaScript expressions that must all be true)',
      shorten(bullets(constraints.map((constraint) => constraint.trim())), 8000),
    ),
  );
}

function objectiveLine({ name, goal, target, unit, description }: Objective): string {
  const direction = {
    min: 'minimise, lower is better',
    max: 'maximise, higher is better',
    target: `the target is ${target}, and nearer to it is better, from either side`,
  }[goal];
  return `${name}${unit ? ` (${unit})` : ''}: ${direction}.${note(description)}`;
}

function parameterLine(name: string, parameter: Parameter): string {
  const { describe, range, items, forModel } = domainOf(parameter);
  // A model can't write an order or a subset without seeing every item.
  const values = items ? describe(Infinity) : shorten(describe(200), 4000);
  const condition = describeCondition(parameter);
  return [
    `${name}${parameter.unit ? ` (${parameter.unit})` : ''}: ${values}`,
    range?.log ? ', best explored on a log scale.' : '.',
    note(parameter.description),
    condition ? ` Give it only when ${condition}.` : '',
    forModel().note ?? '',
  ].join('');
}

function note(description: string | undefined): string {
  return description ? ` ${shorten(description.trim(), 600).replace(/[^.!?…]$/, '$&.')}` : '';
}
