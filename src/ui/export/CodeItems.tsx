import { DropdownMenu } from 'radix-ui';
import type { ReactNode } from 'react';
import { shorten } from '../../base/wording';
import { changedFiles, SEED_CODE } from '../../formats/code/changes';
import { exportedPath, patchOf } from '../../formats/code/patch';
import { versionsIn, withoutCode } from '../../problem/code/files';
import type { Problem } from '../../problem/schema';
import type { Candidate } from '../../run/candidate';
import { download } from './download';

interface Props {
  readonly problem: Problem;
  readonly candidate: Candidate;
  readonly stem: string;
}

/** The menu's items for a candidate's code: a patch of the seed's files, and each file. */
export function CodeItems({ problem: { parameters }, candidate: { id, config }, stem }: Props): ReactNode {
  const versions = versionsIn(parameters, config);
  if (versions.length === 0) return null;
  const values = Object.entries(withoutCode(parameters, config)).map(
    ([name, value]) => `${name} = ${JSON.stringify(value)}`,
  );
  return (
    <>
      <DropdownMenu.Separator className="export-rule" />
      <DropdownMenu.Group className="export-code">
        <DropdownMenu.Label>The code of candidate {id}</DropdownMenu.Label>
        <DropdownMenu.Item
          aria-label={`The code of candidate ${id} as a patch`}
          disabled={changedFiles(parameters, SEED_CODE, config).length === 0}
          onSelect={() => download(`${stem}-${id}.patch`, patchOf(parameters, config))}
        >
          Patch
        </DropdownMenu.Item>
        {versions.map((version) => (
          <DropdownMenu.Item
            key={version.name}
            onSelect={() => download(exportedPath(version).replace(/^.*\//, ''), version.text)}
          >
            {version.file}
          </DropdownMenu.Item>
        ))}
      </DropdownMenu.Group>
      {values.length > 0 && (
        <DropdownMenu.Label className="faint export-note">
          It goes with {shorten(values.join(', '), 200)}, which the code does not hold.
        </DropdownMenu.Label>
      )}
    </>
  );
}
