import { Pencil } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { BLOCK_END, BLOCK_START, isMarker } from '../../problem/code/blocks';
import { Button } from '../controls/Button';
import { CodeEditor } from '../controls/text/CodeEditor';
import { languageOf } from './language';
import './code.css';

interface Props {
  readonly file: string;
  readonly text: string;
  readonly error: string | null;
  readonly folded?: boolean;
  readonly onChange: (text: string) => void;
}

/** An editor for a version of a file. */
export function CodeInput({ file, text, error, folded, onChange }: Props): ReactNode {
  const [isOpen, setOpen] = useState(!folded);
  if (!isOpen)
    return (
      <div className="row whole-row">
        <Button
          type="button"
          variant="quiet small"
          icon={Pencil}
          label={`Try another version of ${file}`}
          onClick={() => setOpen(true)}
        />
      </div>
    );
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
