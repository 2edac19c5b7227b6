import { Calculator, Sparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Insight } from '../../run/candidate';
import './insights.css';

/** A text with who wrote it: a model, or code. */
export function InsightText({
  title,
  insight: { text, source, shared },
}: {
  title: string;
  insight: Insight;
}): ReactNode {
  const lines = text.split('\n').filter((line) => line.trim() !== '');
  const listed = lines.every((line) => /^\s*[-*•] /.test(line));
  return (
    <div className="stack tight">
      <div className="row">
        <h3>{title}</h3>
        <span
          className="badge"
          title={
            source === 'model'
              ? 'Written by the model'
              : 'Computed from the results by code, and not written by a model'
          }
        >
          {source === 'model' ? <Sparkles /> : <Calculator />}
          {source === 'model' ? 'By the model' : 'Computed'}
        </span>
        {shared && (
          <span
            className="badge"
            title="The model gave fewer insights than there were failures, so this one was written for another."
          >
            Shared
          </span>
        )}
      </div>
      {listed ? (
        <ul className="insight-body listed">
          {lines.map((line, index) => (
            <li key={index}>{line.replace(/^\s*[-*•] /, '')}</li>
          ))}
        </ul>
      ) : (
        <p className="prose insight-body">{text}</p>
      )}
    </div>
  );
}
