import type { ReactNode } from 'react';
import type { Objective } from '../../problem/schema';
import type { TriedConfig } from '../../searches/pareto/try-config';
import { FailureNotice, Measures, Passage } from '../candidates/parts';
import { formatDuration } from '../controls/format';

interface Props {
  readonly tried: TriedConfig;
  readonly objectives: readonly Objective[];
}

export function TriedResult({ tried, objectives }: Props): ReactNode {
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
