import type { ReactNode } from 'react';
import { tableIn } from '../../../formats/prompt/rows';
import { datasetSchema } from '../../../searches/prompt/problem/schema';
import { attemptTable } from '../../import/past-trials';
import { companionAt } from '../../problem/companions';
import type { ProblemDraft } from '../../problem/draft';
import { EvaluatorSection } from '../../problem/form/EvaluatorSection';
import { useField } from '../../problem/form/context';
import { DataSection } from './DataSection';
import { ScorerSection } from './ScorerSection';
import { SeedSection } from './SeedSection';
import '../prompt.css';

/** The part of the problem's form that is a prompt problem's own. */
export function PromptSections({ draft }: { draft: ProblemDraft }): ReactNode {
  const { fields } = useField(['dataset']);
  const evaluated = useField(['evaluator']).value !== undefined;
  const [name] = [fields.file, fields.train].filter((file) => typeof file === 'string');
  const input = name === undefined ? undefined : companionAt(draft.tables, name);
  const table = input && attemptTable(() => tableIn(input, datasetSchema.safeParse(fields).data ?? {})).value;
  const columns = table?.columns ?? [];
  return (
    <>
      <DataSection id={draft.id} name={name} table={table} />
      <SeedSection columns={columns} />
      {evaluated ? <EvaluatorSection companions={draft.companions} /> : <ScorerSection columns={columns} />}
    </>
  );
}
