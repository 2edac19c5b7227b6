import type { ReactNode } from 'react';
import type { GenerationRecord, History } from '../../analysis/history';
import { counted } from '../../base/wording';
import { GenerationInput, PlayButton } from '../chart/PlayButton';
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
        {name === 'B' ? <PlayButton {...{ history, value, onChange }} /> : <span />}
        <GenerationInput
          {...{ history, value, onChange }}
          aria-label={`Generation of ${name}`}
          aria-valuetext={generationName(value)}
        />
      </div>
    </div>
  );
}
