import { shorten } from '../../../../../base/wording';
import { bullets, section, sections } from '../../../../../models/text/layout';
import { describeCondition } from '../../../../../problem/conditions';
import { describeValues } from '../../../../../problem/config';
import { isRange } from '../../../../../problem/parameters/values';
import type { Objective, Parameter, Problem } from '../../../../../problem/schema';

/** What every call says about the problem. The evaluator's code and the benchmark keys stay out. */
export function brief({ name, description, objectives, parameters, constraints }: Problem): string {
  return sections(
    `# Problem: ${shorten(name, 200)}`,
    shorten(description.trim(), 8000),
    section('Objectives', bullets(objectives.map(objectiveLine))),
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

function objectiveLine({ name, goal, unit, description }: Objective): string {
  const direction = goal === 'min' ? 'minimise, lower is better' : 'maximise, higher is better';
  return `${name}${unit ? ` (${unit})` : ''}: ${direction}.${note(description)}`;
}

function parameterLine(name: string, parameter: Parameter): string {
  const condition = describeCondition(parameter);
  return [
    `${name}${parameter.unit ? ` (${parameter.unit})` : ''}: ${shorten(describeValues(parameter, 200), 4000)}`,
    isRange(parameter) && parameter.log ? ', best explored on a log scale.' : '.',
    note(parameter.description),
    condition ? ` Give it only when ${condition}.` : '',
    parameter.type === 'json' && parameter.schema
      ? ` Schema: ${shorten(JSON.stringify(parameter.schema), 6000)}`
      : '',
  ].join('');
}

function note(description: string | undefined): string {
  return description ? ` ${shorten(description.trim(), 600).replace(/[^.!?…]$/, '$&.')}` : '';
}
