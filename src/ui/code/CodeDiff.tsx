import { lazy, Suspense, useMemo, type ReactNode } from 'react';
import { changedFiles } from '../../formats/code/changes';
import { versionsIn } from '../../problem/code/files';
import type { Config, Parameters } from '../../problem/schema';
import './code.css';

const FileDiff = lazy(() => import('./FileDiff'));

interface Props {
  readonly parameters: Parameters;
  /** Without it, each file is shown whole. */
  readonly from?: Config;
  readonly to: Config;
}

/** How the files of one config differ from those of another. */
export function CodeDiff({ parameters, from, to }: Props): ReactNode {
  const files = useMemo(
    () =>
      from
        ? changedFiles(parameters, from, to)
        : versionsIn(parameters, to).map((version) => ({ ...version, before: version.text })),
    [parameters, from, to],
  );
  if (files.length === 0) return <p className="faint">The code is the same.</p>;
  return (
    <Suspense fallback={<p className="faint">Loading the code…</p>}>
      {files.map(({ name, file, before, text }) => (
        <FileDiff key={name} {...{ file, before, text }} />
      ))}
    </Suspense>
  );
}
