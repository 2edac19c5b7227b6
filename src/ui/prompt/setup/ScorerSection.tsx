import type { ReactNode } from 'react';
import { isRecord } from '../../../base/json';
import type { ScorerType } from '../../../searches/prompt/problem/schema';
import { Select } from '../../controls/Field';
import { CodeEditor } from '../../controls/text/CodeEditor';
import { useField } from '../../problem/form/context';
import { Section, TextField, ValueField } from '../../problem/form/parts';
import { useSetAside } from '../../problem/form/use-set-aside';
import { ColumnSelect } from './ColumnSelect';
import { SCORERS } from './scorers';

const TYPES = Object.keys(SCORERS) as ScorerType[];
const LABELS = Object.fromEntries(TYPES.map((type) => [type, SCORERS[type].label]));

function newScorer(type: string, expected: string | undefined): object {
  if (type === 'judge')
    return { type, expected, rubric: 'The output is correct, complete and no longer than it needs to be.' };
  if (type !== 'code') return { type, expected };
  const source = `function evaluate(output, row) {\n  const expected = row[${JSON.stringify(expected ?? 'expected')}];\n  return { score: output.trim() === expected ? 1 : 0, feedback: \`The answer is \${expected}.\` };\n}\n`;
  return { type, source };
}

export function ScorerSection({ columns }: { columns: readonly string[] }): ReactNode {
  const { fields, ownError, set } = useField(['metric']);
  const source = useField(['metric', 'source']);
  const type = TYPES.find((known) => known === fields.type);
  const expected = typeof fields.expected === 'string' ? fields.expected : columns.at(-1);
  const [earlier, setAside] = useSetAside('scorer');
  const choose = (next: string): void => {
    if (type) setAside({ ...earlier, [type]: fields });
    const before = earlier[next];
    // The expected column is shared by the scorers that have one, so the latest choice of it stays.
    const follows = isRecord(before) && 'expected' in before && 'expected' in fields;
    set(follows ? { ...before, expected } : (before ?? newScorer(next, expected)));
  };
  return (
    <Section title="Scorer" hint={type ? SCORERS[type].meaning : 'How an output is scored.'} error={ownError}>
      <div className="fields thirds">
        <Select label="Scorer" value={type ?? ''} options={LABELS} onChange={choose} />
        {type !== 'code' && (
          <ColumnSelect
            path={['metric', 'expected']}
            label="Expected column"
            columns={columns}
            none={type === 'judge' || type === 'regex' ? 'None' : undefined}
          />
        )}
        {type === 'number' && (
          <ValueField path={['metric', 'tolerance']} as="number" label="Tolerance" placeholder="0" />
        )}
        {type === 'regex' && (
          <ValueField code path={['metric', 'pattern']} label="Pattern" placeholder="Answer: (\w+)" />
        )}
      </div>
      {type === 'judge' && <TextField path={['metric', 'rubric']} label="Rubric" />}
      {type === 'code' && typeof source.value === 'string' && (
        <CodeEditor
          className="evaluator-source"
          label="The metric's code"
          language={fields.language === 'python' ? 'python' : 'javascript'}
          value={source.value}
          onChange={source.set}
        />
      )}
      {source.error && <p className="field-error">{source.error}</p>}
    </Section>
  );
}
