import type { Command } from 'commander';
import { bestIn } from '../../analysis/best';
import { decodeText } from '../../base/encoding';
import { LIMITS } from '../../base/limits';
import { withPlainLines } from '../../base/text';
import { listOf } from '../../base/wording';
import { FEWEST_PAIRS, type ConfirmationPlan } from '../../run/noise/confirmation';
import type { RunState } from '../../run/state/state';
import { searchFor, type Steering } from '../../searches/table';
import { BadInput } from '../exit';
import { readBytes } from '../files';
import { addBeliefFlags, type BeliefFlags } from './beliefs';
import { candidateIds, wholeFrom } from './numbers';
import { addLiftFlag, addRequirementFlag, type RequirementFlags } from './requirements';

export interface SteerFlags extends RequirementFlags, BeliefFlags {
  readonly note?: string;
  readonly edit?: string;
  readonly component?: string;
  readonly parent?: number;
  readonly withdrawAdded?: boolean;
  readonly test?: boolean;
  readonly confirm?: readonly number[];
  readonly pairs?: number;
}

export function addNoteFlag(command: Command): void {
  command
    .optionsGroup('Steering:')
    .option('--note <text>', 'something for the model to follow from now on; "" takes it back');
}

export function addSteerFlags(command: Command): void {
  addNoteFlag(command);
  addRequirementFlag(command);
  addLiftFlag(command);
  addBeliefFlags(command);
  command
    .option('--edit <file>', 'a text of your own, to validate as a new candidate')
    .option('--component <name>', 'the component that it replaces, if there are several')
    .option('--parent <id>', 'the candidate that it is an edit of (default: the best)', wholeFrom(1))
    .option(
      '--withdraw-added',
      'withdraw the candidates and edits that you added, and that are not measured yet',
    )
    .option('--test', 'give the verdict on the best so far, and search no further')
    .option(
      '--confirm <A,B>',
      'compare candidate A with candidate B on fresh measurements, and search no further',
      (text) => candidateIds(text),
    )
    .option(
      '--pairs <n>',
      'with --test or --confirm: the fresh measurements of each',
      wholeFrom(FEWEST_PAIRS),
    );
}

/** The verdict that the flags ask for, or null if they ask for none. The run chooses what they leave open. */
export function testFrom(
  { test, confirm, pairs }: SteerFlags,
  state: RunState,
): Partial<ConfirmationPlan> | null {
  if (!confirm && pairs === undefined) return test ? {} : null;
  if (!searchFor(state.problem).evaluationsToTest)
    throw new BadInput(
      'This run can only compare its best with its seed. Give --test without --confirm and --pairs.',
    );
  if (!confirm && !test) throw new BadInput('--pairs needs --test or --confirm.');
  if (confirm && confirm.length !== 2) throw new BadInput('--confirm takes two candidates, such as 12,1.');
  return { candidate: confirm?.[0], comparedWith: confirm?.[1], pairs };
}

export function withdrawalsFrom({ withdrawAdded }: SteerFlags, state: RunState): Steering[] {
  if (!withdrawAdded) return [];
  const withdrawals = searchFor(state.problem).withdrawals(state);
  if (withdrawals.length === 0)
    throw new BadInput('--withdraw-added: nothing that you added waits to be measured.');
  return withdrawals;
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
