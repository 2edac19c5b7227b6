import type { ReactNode } from 'react';
import type { Values } from '../../problem/objectives';
import type { Failure } from '../../run/candidate';
import { formatNumber } from '../controls/format';
import './candidates.css';

export interface Measure {
  readonly name: string;
  readonly value: number;
  readonly unit?: string;
  readonly remarks?: readonly ReactNode[];
}

export function Measures({
  measures,
  metrics,
  note,
}: {
  measures: readonly Measure[];
  metrics: Values;
  note?: string;
}): ReactNode {
  const others = Object.entries(metrics).map(([name, value]) => `${name} ${formatNumber(value)}`);
  return (
    <div className="stack tight">
      <dl className="results figures">
        {measures.map(({ name, value, unit, remarks = [] }) => (
          <div key={name}>
            <dt className="faint">{name}</dt>
            <dd title={String(value)}>
              <strong>{formatNumber(value)}</strong> <span className="soft">{unit}</span>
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

export function FailureNotice({
  failure: { phase, message },
  free,
}: {
  failure: Failure;
  free?: boolean;
}): ReactNode {
  return (
    <div className="notice warm">
      <div>
        <p className="faint">
          Failed in the phase “{phase}”{free && ', at no cost'}
        </p>
        <p className="prose">{message}</p>
      </div>
    </div>
  );
}

export function Passage({
  title,
  text,
  code,
}: {
  title: string;
  text: string | null | undefined;
  code?: boolean;
}): ReactNode {
  if (!text) return null;
  return (
    <div className="stack tight">
      <h3>{title}</h3>
      {code ? (
        <pre className="block" tabIndex={0}>
          {text}
        </pre>
      ) : (
        <p className="prose insight-body">{text}</p>
      )}
    </div>
  );
}
