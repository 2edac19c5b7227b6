import { useEffect, useMemo, useState, type ReactNode } from 'react';
import { historyOf } from '../../analysis/history';
import { capitalised } from '../../base/wording';
import type { RunState } from '../../run/state/state';
import { LENGTH } from '../../searches/prompt/problem/problem';
import { evolutionOf } from '../../searches/prompt/state/state';
import { Calls } from '../calls/Calls';
import { FrontCard } from '../chart/front/FrontCard';
import { Segmented } from '../controls/Segmented';
import { DetailTabs } from '../run/DetailTabs';
import { ProblemTab } from '../run/ProblemTab';
import { RunHeader, type HeaderParts } from '../run/header/RunHeader';
import { momentOf } from '../run/moment';
import { useView } from '../run/view';
import { Iterations } from './Iterations';
import { NoteCard } from './NoteCard';
import { VerdictCard } from './VerdictCard';
import { PromptPanel } from './candidate/PromptPanel';
import { objectivesBesideScore, withScoreAgainst } from './chart-objectives';
import { PROMPT_PROGRESS } from './progress';
import './prompt.css';
import { RowDialog, closeRow } from './rows/RowDialog';
import { RowGrid } from './rows/RowGrid';
import { PromptOverview } from './setup/PromptOverview';
import { PROMPT_SETTINGS_VIEW } from './setup/PromptSettingsFields';

const HEADER: HeaderParts = {
  progress: PROMPT_PROGRESS,
  settingsView: PROMPT_SETTINGS_VIEW,
  exports: {
    logContents:
      'It holds your rows and every output, but no key. Redacted, it has hashes for those and can only be looked at. The prompts stay, with any rows that they copy.',
    canWriteBack: false,
    redact: async (events) => (await import('../../formats/log/redact')).redactedLog(events),
  },
};

export default function PromptWorkbench({ state }: { state: RunState }): ReactNode {
  const evolution = evolutionOf(state);
  const generation = useView((view) => view.generation);
  const [name, setName] = useState(LENGTH.name);
  const charted = useMemo(() => withScoreAgainst(state, name), [state, name]);
  const history = useMemo(() => historyOf(charted), [charted]);
  const moment = useMemo(() => momentOf(charted, history, generation), [charted, history, generation]);
  useEffect(() => closeRow, []);
  const { sealed } = evolution.problem;
  const others = objectivesBesideScore(state);
  const options = Object.fromEntries(others.map((other) => [other.name, capitalised(other.name)]));
  const axisChoice = others.length > 1 && (
    <Segmented label="Score against" value={name} options={options} onChange={setName} />
  );
  const overview = <PromptOverview problem={state.problem} />;
  const iterations = Math.max(0, evolution.iterations.length - 1);
  return (
    <main className="page stack">
      <RunHeader state={state} generation={generation} parts={HEADER} />
      <div className="run-layout prompt-layout">
        <div className="stack run-main">
          <FrontCard key={name} moment={moment} axisChoice={axisChoice} />
          {!sealed && <NoteCard state={state} />}
        </div>
        <div className="run-side">
          <VerdictCard state={state} />
          <PromptPanel state={state} best={moment.record?.best?.id ?? null} />
        </div>
        <div className="stack run-beneath">
          <DetailTabs
            tabs={[
              {
                label: 'Rows',
                content: <RowGrid evolution={evolution} iteration={moment.record?.generation ?? 0} />,
              },
              { label: 'Iterations', count: iterations, content: <Iterations state={state} /> },
              { label: 'Activity', hidden: sealed === 'gepa', content: <Calls state={state} /> },
              { label: 'Problem', content: <ProblemTab state={state} overview={overview} /> },
            ]}
          />
        </div>
      </div>
      <RowDialog evolution={evolution} />
    </main>
  );
}
