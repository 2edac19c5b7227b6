import { Pin } from 'lucide-react';
import type { ReactNode } from 'react';
import { capitalised } from '../../../base/wording';
import { isExcluded } from '../../../run/candidate';
import { searchFor } from '../../../searches/table';
import { Button } from '../../controls/Button';
import { generationName, type Moment } from '../../run/moment';
import { showGeneration, useView } from '../../run/view';
import { GenerationInput, PlayButton } from '../PlayButton';

export function GenerationSlider({ moment }: { moment: Moment }): ReactNode {
  const { state, wholeHistory: history, record } = moment;
  const pinned = useView((view) => view.pinned);
  const last = history.generations.at(-1)?.generation ?? 0;
  const shown = record?.generation ?? 0;
  const { words, usesProposers } = searchFor(state.problem);
  const noun = capitalised(words.generation);
  const name = record ? generationName(shown, state.problem) : noun;
  const isUnfinished = shown === last && state.stop && !state.generations.at(-1)?.finished;
  const counts = usesProposers
    ? `${countsIn(moment)}${isUnfinished ? ' so far' : ''}`
    : `${record?.evaluations} ${words.evaluation}s`;
  const show = (generation: number): void => showGeneration(generation, last);
  return (
    <div className="generation-slider figures">
      <div className="generation-name">
        <p>
          {name}
          {shown > 0 && <span className="faint"> of {last}</span>}
        </p>
        <p className="faint">{record ? counts : 'not begun'}</p>
      </div>
      <PlayButton history={history} value={shown} onChange={show} />
      <GenerationInput
        history={history}
        value={shown}
        onChange={show}
        aria-label={noun}
        aria-valuetext={name}
      />
      <Button
        variant="small"
        icon={Pin}
        label="Pin"
        title="Keep this front on the chart, to compare others with it"
        aria-pressed={pinned === shown}
        disabled={!record || record.front.length === 0}
        onClick={() => useView.setState({ pinned: pinned === shown ? null : shown })}
      />
    </div>
  );
}

function countsIn({ state, record }: Moment): string {
  const excluded = state.candidates.filter((one) => isExcluded(one) && one.generation === record?.generation);
  return [
    `${record?.valid} valid`,
    excluded.length > 0 && `${excluded.length} excluded`,
    record?.stopped && `${record.stopped} stopped`,
    `${record?.failed} failed`,
  ]
    .filter(Boolean)
    .join(', ');
}
