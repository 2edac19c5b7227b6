import { lazy, useEffect, type ReactNode } from 'react';
import { evolutionIn, evolutionOf } from '../../searches/prompt/state/state';
import { useTitle } from '../app/route';
import { useRunRecord } from '../runs/store';
import { WithRun } from './WithRun';
import { Workbench } from './Workbench';
import { FRESH_VIEW, useView } from './view';

import './run.css';

const PromptWorkbench = lazy(() => import('../prompt/PromptWorkbench'));

export default function RunPage({ id }: { id: string }): ReactNode {
  useTitle(useRunRecord(id)?.name ?? null);
  useEffect(() => () => useView.setState(FRESH_VIEW), [id]);
  return (
    <WithRun id={id}>
      {(state) =>
        evolutionIn(state) ? (
          <PromptWorkbench state={state} evolution={evolutionOf(state)} />
        ) : (
          <Workbench state={state} />
        )
      }
    </WithRun>
  );
}
