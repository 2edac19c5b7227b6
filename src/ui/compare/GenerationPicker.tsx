import type { ReactNode } from 'react';
import type { GenerationRecord, History } from '../../analysis/history';
import { counted } from '../../base/wording';
import { PlayButton } from '../chart/PlayButton';
import { generationName } from '../run/moment';

interface Props {
  readonly name: 'A' | 'B';
  readonly history: History | null;
  readonly record: GenerationRecord | null;
  readonly onChange: (generation: number) => void;
  /** Says which run it is. */
  readonly children: ReactNode;
}

/** Picks the generation of one side of a comparison. */
export function GenerationPicker({ name, history, record, onChange, children }: Props): ReactNode {
  const first = history?.generations[0]?.generation ?? 0;
  const last = history?.generations.at(-1)?.generation ?? 0;
  const value = record?.generation ?? 0;
  return (
    <div className="side figures">
      <strong className="row">
        <span className={name === 'A' ? 'key before' : 'key front'} /> {name}
      </strong>
      {children}
      <span>
        {record && (
          <>
            {generationName(value)}{' '}
            <span className="faint">· {counted(record.evaluations, 'evaluation')}</span>
          </>
        )}
      </span>
      <div className="side-slider">
        {name === 'B' ? <PlayButton {...{ first, last, value, onChange }} /> : <span />}
        <input
          className="slider"
          type="range"
          aria-label={`Generation of ${name}`}
          aria-valuetext={generationName(value)}
          min={first}
          max={last}
          value={value}
          disabled={first === last}
          onChange={({ target }) => onChange(target.valueAsNumber)}
        />
      </div>
    </div>
  );
}
