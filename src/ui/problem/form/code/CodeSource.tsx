import { Paperclip } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Path } from '../../../../problem/checking/faults';
import { BLOCK_END, BLOCK_START, withLineEndsOf } from '../../../../problem/code/blocks';
import { languageOf } from '../../../code/language';
import { FileButton } from '../../../controls/FileButton';
import { useTask } from '../../../controls/hooks/use-task';
import { CodeEditor } from '../../../controls/text/CodeEditor';
import { companionAt } from '../../companions';
import type { ProblemDraft } from '../../draft';
import { useField } from '../context';
import { sourceIn } from './source-file';

/** The text of a code parameter, which is typed, pasted or read from a file. */
export function CodeSource({
  path,
  companions,
}: { path: Path } & Pick<ProblemDraft, 'companions'>): ReactNode {
  const source = useField([...path, 'source']);
  const file = useField([...path, 'file']);
  const { start, error } = useTask<unknown>();
  const name = typeof file.value === 'string' ? file.value : '';
  const text = typeof source.value === 'string' ? source.value : (companionAt(companions, name) ?? '');
  const attach = async ([chosen]: File[]): Promise<void> => {
    if (!chosen) return;
    const value = await sourceIn(chosen);
    // A browser gives a file's name without its folders, so those that were typed stay.
    const place = name.endsWith(`/${chosen.name}`) ? name : chosen.name;
    source.edit({ path: [...path, 'file'], value: place }, { path: [...path, 'source'], value });
  };
  const fault = error ?? source.error;
  return (
    <div className="field">
      <CodeEditor
        label={`The code of ${name}`}
        language={languageOf(name)}
        placeholder="Paste the code that the run starts from."
        value={text}
        onChange={(typed) => source.set(withLineEndsOf(text, typed))}
      />
      {fault && <p className="field-error">{fault}</p>}
      <div className="row">
        <FileButton
          small
          icon={Paperclip}
          label="Read it from a file"
          accept=""
          onFiles={(files) => start(() => attach(files))}
        />
        <span className="faint">
          To protect the rest, put comments with {BLOCK_START} and {BLOCK_END} around what may change.
        </span>
      </div>
    </div>
  );
}
