import type { ReactNode } from 'react';
import type { Requirement } from '../../problem/requirements';
import type { Objective } from '../../problem/schema';
import { numbersOf } from '../../run/candidate';
import type { TriedConfig } from '../../searches/pareto/try-config';
import { FailureNotice, Measures, Passage } from '../candidates/parts';
import { formatDuration } from '../controls/format';
import { RequirementList } from '../requirements/RequirementList';

interface Props {
  readonly tried: TriedConfig;
  readonly objectives: readonly Objective[];
  readonly requirements?: readonly Requirement[];
}

export function TriedResult({ tried, objectives, requirements }: Props): ReactNode {
  const { outcome, rendered, durationMs } = tried;
  const units = new Map(objectives.map(({ name, unit }) => [name, unit]));
  return (
    <section className="stack tried" aria-label="Result">
      {outcome.status === 'valid' ? (
        <Measures
          measures={Object.entries(outcome.objectives).map(([name, value]) => ({
            name,
            value,
            unit: units.get(name),
          }))}
          metrics={outcome.metrics ?? {}}
        />
      ) : (
        <FailureNotice failure={outcome.failure} />
      )}
      {outcome.status === 'valid' && (
        <RequirementList requirements={requirements} values={numbersOf(outcome)} />
      )}
      <Passage title="As the evaluator reads it" text={rendered} code />
      <Passage title="Evaluator's feedback" text={outcome.feedback} />
      <Passage title="Console output" text={outcome.output} code />
      <p className="faint prose">
        Took {formatDuration(durationMs)}.
        {outcome.folder && ` Its input and output are in ${outcome.folder}.`}
      </p>
    </section>
  );
}
