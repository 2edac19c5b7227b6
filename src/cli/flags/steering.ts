import type { Command } from 'commander';
import { bestIn } from '../../analysis/best';
import { decodeText } from '../../base/encoding';
import { LIMITS } from '../../base/limits';
import { withPlainLines } from '../../base/text';
import { listOf } from '../../base/wording';
import type { RunState } from '../../run/state/state';
import type { Steering } from '../../searches/table';
import { BadInput } from '../exit';
import { readBytes } from '../files';
import { wholeFrom } from './numbers';

export interface SteerFlags {
  readonly note?: string;
  readonly edit?: string;
  readonly component?: string;
  readonly parent?: number;
  readonly test?: boolean;
}

export function addNoteFlag(command: Command): void {
  command
    .optionsGroup('Steering:')
    .option('--note <text>', 'something for the model to follow from now on; "" takes it back');
}

export function addSteerFlags(command: Command): void {
  addNoteFlag(command);
  command
    .option('--edit <file>', 'a text of your own, to validate as a new candidate')
    .option('--component <name>', 'the component that it replaces, if there are several')
    .option('--parent <id>', 'the candidate that it is an edit of (default: the best)', wholeFrom(1))
    .option('--test', 'give the verdict on the best so far, and search no further');
}

export function steeringsFrom({ note, edit, component, parent }: SteerFlags, state: RunState): Steering[] {
  const notes: Steering[] = note === undefined ? [] : [{ type: 'note', text: note }];
  if (edit === undefined) return notes;
  const names = Object.keys(state.problem.parameters);
  if (component === undefined && names.length > 1)
    throw new BadInput(`Say with --component which the text is: ${listOf(names)}.`);
  const text = withPlainLines(decodeText(readBytes(edit, LIMITS.replyBytes))).trimEnd();
  return [
    ...notes,
    {
      type: 'edit',
      parent: parent ?? bestIn(state)?.id ?? 1,
      components: { [component ?? names[0] ?? '']: text },
    },
  ];
}
