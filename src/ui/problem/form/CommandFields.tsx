import type { ReactNode } from 'react';
import { CodeEditor } from '../../controls/CodeEditor';
import { freeName, usePlace } from './context';
import { AddButton, KeyField, RemoveButton, ValueField } from './parts';

export function CommandFields(): ReactNode {
  const { fields, edit } = usePlace(['evaluator', 'files']);
  const paths = Object.keys(fields);
  return (
    <>
      <ValueField
        path={['evaluator', 'command']}
        label="Command line"
        as="words"
        empty={[]}
        hint="{{name}} is filled from the config. No shell is involved."
        code
      />
      <div className="fields thirds">
        <ValueField
          path={['evaluator', 'prepare']}
          label="Build first"
          as="words"
          placeholder="nothing"
          code
        />
        <ValueField
          path={['evaluator', 'directory']}
          label="Directory"
          placeholder="the problem file's"
          code
        />
        <ValueField
          path={['evaluator', 'link']}
          label="Folders to link, not copy"
          as="list"
          placeholder="data, .venv"
          code
        />
      </div>
      {paths.map((path, index) => (
        <Overlay key={index} path={path} paths={paths} />
      ))}
      <AddButton
        label="Add a file that is filled from the config"
        onClick={() => edit({ path: ['evaluator', 'files', freeName('config.txt', paths)], value: '' })}
      />
    </>
  );
}

function Overlay({ path, paths }: { path: string; paths: readonly string[] }): ReactNode {
  const place = ['evaluator', 'files', path];
  const { value, error, set, edit } = usePlace(place);
  const [example = 'name'] = Object.keys(usePlace(['parameters']).fields);
  return (
    <div className="stack tight" role="group" aria-label={`File ${path}`}>
      <div className="list-row labelled">
        <KeyField
          label="File to write in the copy"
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
