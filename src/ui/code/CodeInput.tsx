import type { ReactNode } from 'react';
import { BLOCK_END, BLOCK_START, isMarker } from '../../problem/code/blocks';
import { CodeEditor } from '../controls/text/CodeEditor';
import { languageOf } from './language';
import './code.css';

interface Props {
  readonly file: string;
  readonly text: string;
  readonly error: string | null;
  readonly onChange: (text: string) => void;
}

/** An editor for a version of a file. */
export function CodeInput({ file, text, error, onChange }: Props): ReactNode {
  return (
    <div className="field whole-row">
      <span className="label">{file}</span>
      <CodeEditor
        className="code-input"
        label={file}
        language={languageOf(file)}
        value={text}
        onChange={onChange}
      />
      <p className={error ? 'field-error' : 'faint'}>
        {error ?? (isMarker(text) && `Only the lines between ${BLOCK_START} and ${BLOCK_END} may change.`)}
      </p>
    </div>
  );
}
