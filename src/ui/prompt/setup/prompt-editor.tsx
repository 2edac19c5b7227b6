import type { ReactNode } from 'react';
import { tableIn } from '../../../formats/prompt/rows';
import { attemptTable } from '../../../formats/table/table';
import { datasetSchema } from '../../../searches/prompt/problem/schema';
import { companionAt } from '../../problem/companions';
import type { ProblemDraft } from '../../problem/draft';
import type { ProblemEditor } from '../../problem/editor';
import { EvaluatorSection } from '../../problem/form/EvaluatorSection';
import { useField } from '../../problem/form/context';
import { DataSection } from './DataSection';
import { ExamplesSection } from './ExamplesSection';
import { PromptOverview } from './PromptOverview';
import { PROMPT_SETTINGS_VIEW } from './PromptSettingsFields';
import { ScorerSection } from './ScorerSection';
import { SeedSection } from './SeedSection';
import { TryRows } from './TryRows';
import { attachData } from './attach';
import '../prompt.css';

function Sections({ draft }: { draft: ProblemDraft }): ReactNode {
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
      <ExamplesSection />
    </>
  );
}

export default {
  Overview: PromptOverview,
  FormHeading: () => <h2>What the prompt is for</h2>,
  descriptionPlaceholder: 'What the task is, and what you know about it. A model reads this.',
  Sections,
  settingsView: PROMPT_SETTINGS_VIEW,
  Try: TryRows,
  attachData,
} satisfies ProblemEditor;
