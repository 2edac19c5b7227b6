import type { ReactNode } from 'react';
import type { Values } from '../../problem/objectives';
import type { Failure } from '../../run/candidate';
import { formatError, formatNumber } from '../controls/format';
import { TextBlock } from '../controls/text/TextBlock';
import './candidates.css';

export interface Measure {
  readonly name: string;
  readonly value: number;
  /** The standard error, if the value is an estimate. */
  readonly error?: number;
  readonly unit?: string;
  readonly remarks?: readonly ReactNode[];
}

interface MeasuresProps {
  readonly measures: readonly Measure[];
  readonly metrics: Values;
  readonly note?: string;
}

export function Measures({ measures, metrics, note }: MeasuresProps): ReactNode {
  const others = Object.entries(metrics).map(([name, value]) => `${name} ${formatNumber(value)}`);
  return (
    <div className="stack tight">
      <dl className="results figures">
        {measures.map(({ name, value, error, unit, remarks = [] }) => (
          <div key={name}>
            <dt className="faint">{name}</dt>
            <dd title={String(value)}>
              <strong>{formatNumber(value)}</strong>{' '}
              <span className="soft">
                {error !== undefined && `± ${formatError(error)} `}
                {unit}
              </span>
              {remarks.filter(Boolean).map((remark, index) => (
                <p key={index} className="faint">
                  {remark}
                </p>
              ))}
            </dd>
          </div>
        ))}
      </dl>
      {note && <p className="faint">{note}</p>}
      {others.length > 0 && <p className="faint prose">Also measured: {others.join(', ')}</p>}
    </div>
  );
}

export function FailureNotice({ failure, free }: { failure: Failure; free?: boolean }): ReactNode {
  return (
    <div className="notice warm">
      <div>
        <p className="faint">
          Failed in the phase “{failure.phase}”{free && ', at no cost'}
        </p>
        <p className="prose">{failure.message}</p>
      </div>
    </div>
  );
}

interface PassageProps {
  readonly title: string;
  readonly text?: string | null;
  readonly code?: boolean;
}

/** A text under a heading, or nothing if there is no text. */ export function Passage({
  title,
  text,
  code,
}: PassageProps): ReactNode {
  if (!text) return null;
  return (
    <div className="stack tight">
      <h3>{title}</h3>
      {code ? <TextBlock text={text} /> : <p className="prose insight-body">{text}</p>}
    </div>
  );
}
