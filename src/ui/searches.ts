import { lazy, use, type ComponentType } from 'react';
import { memoise } from '../base/memoise';
import type { RunState } from '../run/state/state';
import type { SearchKind } from '../searches/table';
import type { ProblemEditor } from './problem/editor';
import { PROMPT_STARTER } from './prompt/starter';
import { PARETO_STARTER, type Starter } from './start/starter';

/** What the page shows of one search. Only the starter is part of the first page's script. */
interface SearchViews {
  readonly starter: Starter;
  readonly loadEditor: () => Promise<{ readonly default: ProblemEditor }>;
  /** The whole page of a run. */
  readonly Workbench: ComponentType<{ state: RunState }>;
}

/** Only pages read this table. They pass its parts down, since the table itself imports the components. */
export const SEARCH_VIEWS: Readonly<Record<SearchKind, SearchViews>> = {
  pareto: {
    starter: PARETO_STARTER,
    loadEditor: () => import('./problem/pareto-editor'),
    Workbench: lazy(() => import('./run/Workbench')),
  },
  prompt: {
    starter: PROMPT_STARTER,
    loadEditor: () => import('./prompt/setup/prompt-editor'),
    Workbench: lazy(() => import('./prompt/PromptWorkbench')),
  },
};

export const STARTERS = Object.values(SEARCH_VIEWS).map(({ starter }) => starter);
export const EXAMPLES = STARTERS.flatMap(({ examples }) => examples);

const loadEditorOnce = memoise(({ loadEditor }: SearchViews) => loadEditor());

/** Suspends until the search's editor has loaded. */
export function useEditor(kind: SearchKind): ProblemEditor {
  return use(loadEditorOnce(SEARCH_VIEWS[kind])).default;
}
