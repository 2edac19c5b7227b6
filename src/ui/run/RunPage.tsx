import { useEffect, type ReactNode } from 'react';
import type { RunState } from '../../run/state/state';
import { searchKindOf } from '../../searches/table';
import { useTitle } from '../app/route';
import { useRunRecord } from '../runs/store';
import { SEARCH_VIEWS } from '../searches';
import { WithRun } from './WithRun';
import './run.css';
import { keepViewThroughReload } from './view-through-reload';

export default function RunPage({ id }: { id: string }): ReactNode {
  useTitle(useRunRecord(id)?.name ?? null);
  useEffect(() => keepViewThroughReload(id), [id]);
  return <WithRun id={id}>{(state) => <SearchWorkbench state={state} />}</WithRun>;
}

function SearchWorkbench({ state }: { state: RunState }): ReactNode {
  const { Workbench } = SEARCH_VIEWS[searchKindOf(state.problem.original)];
  return <Workbench state={state} />;
}
