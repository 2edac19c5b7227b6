import { Calculator, Sparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Insight } from '../../run/candidate';
import './insights.css';

const SOURCES = {
  model: { Icon: Sparkles, label: 'By the model', meaning: 'Written by the model' },
  computed: {
    Icon: Calculator,
    label: 'Computed',
    meaning: 'Computed from the results by code, and not written by a model',
  },
};
const WHY_SHARED =
  'The model gave fewer insights than there were failures, so this one was written for another.';

/** A text with who wrote it: a model, or code. */
export function InsightText({ title, insight }: { title: string; insight: Insight }): ReactNode {
  const { text, source, shared } = insight;
  const { Icon, label, meaning } = SOURCES[source];
  const lines = text.split('\n').filter((line) => line.trim() !== '');
  const listed = lines.every((line) => /^\s*[-*•] /.test(line));
  return (
    <div className="stack tight">
      <div className="row">
        <h3>{title}</h3>
        <span className="badge" title={meaning}>
          <Icon />
          {label}
        </span>
        {shared && (
          <span className="badge" title={WHY_SHARED}>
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
