import { FileCode2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { FileButton } from '../../../controls/FileButton';
import { useTask } from '../../../controls/hooks/use-task';
import { freeName, useField } from '../context';
import { sourceIn } from './source-file';

/** Adds a code parameter for each file that is chosen, named after the file. */
export function AddCodeFiles(): ReactNode {
  const { fields, edit } = useField(['parameters']);
  const { start, error } = useTask<unknown>();
  const add = async (files: File[]): Promise<void> => {
    const sources = await Promise.all(files.map(sourceIn));
    const names = Object.keys(fields);
    edit(
      ...files.map(({ name: file }, index) => {
        const name = freeName(/[a-z]\w*/i.exec(file.replaceAll('-', '_'))?.[0] ?? 'program', names);
        names.push(name);
        return { path: ['parameters', name], value: { type: 'code', file, source: sources[index] } };
      }),
    );
  };
  return (
    <>
      <FileButton
        small
        icon={FileCode2}
        label="Add files of code"
        accept=""
        onFiles={(files) => start(() => add(files))}
      />
      {error && <p className="field-error">{error}</p>}
    </>
  );
}
