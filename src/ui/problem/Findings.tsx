import type { ReactNode } from 'react';
import { counted } from '../../base/wording';
import type { Finding } from '../../formats/documents/problem-file';
import { formatPath } from '../../problem/checking/faults';

interface Props {
  readonly errors: readonly Finding[];
  readonly warnings: readonly Finding[];
  readonly onShow: (line: number) => void;
}

const MOST_SHOWN = 100;

/** Every error and warning of the problem's text, each a link to its line. */
export function Findings({ errors, warnings, onShow }: Props): ReactNode {
  const lists = [
    { noun: 'error', findings: errors },
    { noun: 'warning', findings: warnings },
  ];
  return lists
    .filter(({ findings }) => findings.length > 0)
    .map(({ noun, findings }) => (
      <section key={noun} className={`card padded stack tight findings ${noun}`} aria-label={`${noun}s`}>
        <h2>{counted(findings.length, noun)}</h2>
        <ul className="stack tight">
          {findings.slice(0, MOST_SHOWN).map(({ path, message, line }, index) => (
            <li key={index}>
              <button className="link" onClick={() => onShow(line)}>
                Line {line}
              </button>{' '}
              <code>{formatPath(path)}</code> {message}
            </li>
          ))}
        </ul>
        {findings.length > MOST_SHOWN && <p className="faint">The first {MOST_SHOWN} are shown.</p>}
      </section>
    ));
}
