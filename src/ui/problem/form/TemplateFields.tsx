import type { ReactNode } from 'react';
import type { EvaluatorField } from '../../../problem/evaluators/definition';
import { CodeEditor } from '../../controls/text/CodeEditor';
import { freeName, useField } from './context';
import { AddButton, KeyField, RemoveButton } from './parts';

/** Edits the files under one key of the evaluator, whose texts are filled from the config. */
export function TemplateFields({ name, label }: EvaluatorField): ReactNode {
  const { fields, edit } = useField(['evaluator', name]);
  const paths = Object.keys(fields);
  return (
    <>
      {paths.map((path, index) => (
        <Template key={index} name={name} path={path} paths={paths} />
      ))}
      <AddButton
        label={label}
        onClick={() => edit({ path: ['evaluator', name, freeName('config.txt', paths)], value: '' })}
      />
    </>
  );
}

function Template({ name, path, paths }: { name: string; path: string; paths: string[] }): ReactNode {
  const place = ['evaluator', name, path];
  const { value, error, set, edit } = useField(place);
  const [example = 'name'] = Object.keys(useField(['parameters']).fields);
  return (
    <div className="stack tight" role="group" aria-label={`File ${path}`}>
      <div className="list-row labelled">
        <KeyField
          label="File to write in the copy"
          path={place}
          name={path}
          taken={paths}
          error={error}
          onRename={(rename) => edit({ path: place, rename })}
        />
        <RemoveButton what={path} onClick={() => set(undefined)} />
      </div>
      <CodeEditor
        label="The file's template"
        language="text"
        placeholder={`${example} = {{${example}}}`}
        value={typeof value === 'string' ? value : ''}
        onChange={set}
      />
    </div>
  );
}
