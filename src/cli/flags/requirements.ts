import { InvalidArgumentError, type Command } from 'commander';
import { listOf, quote } from '../../base/wording';
import { asNumber } from '../../numeric/as-number';
import { withLimits, type Requirement } from '../../problem/requirements';
import type { RunState } from '../../run/state/state';
import type { Steering } from '../../searches/table';
import { BadInput } from '../exit';

export interface RequirementFlags {
  readonly requirement?: readonly Requirement[];
  readonly liftRequirement?: readonly string[];
}

export function addRequirementFlag(command: Command): void {
  command.option(
    '--requirement <limit>',
    'a limit on a number in the results, such as "p99<=200"; repeat it for more',
    (text, earlier?: readonly Requirement[]) => [...(earlier ?? []), readRequirement(text)],
  );
}

export function addLiftFlag(command: Command): void {
  command.option(
    '--lift-requirement <name>',
    'drop the limits on this number; repeat it for more',
    (name, earlier?: readonly string[]) => [...(earlier ?? []), name],
  );
}

/** Reads "p99<=200", "recall>=0.9" or "10<=size<=20". */
export function readRequirement(text: string): Requirement {
  const parts = text
    .replaceAll('≤', '<=')
    .replaceAll('≥', '>=')
    .split(/(<=|>=)/)
    .map((part) => part.trim());
  const [first = '', sign, second = '', otherSign, third] = parts;
  const [start, middle, end] = [first, second, third].map(asNumber);
  if (parts.length === 3 && first && middle !== undefined)
    return sign === '<=' ? { name: first, max: middle } : { name: first, min: middle };
  if (
    parts.length === 5 &&
    second &&
    sign === '<=' &&
    otherSign === sign &&
    start !== undefined &&
    end !== undefined
  )
    return { name: second, min: start, max: end };
  throw new InvalidArgumentError('It must be like "p99<=200", "recall>=0.9" or "10<=size<=20", in quotes.');
}

/** The steering that the flags ask for, if any. Requirements are lifted first, so that one command can replace one. */
export function requirementSteerings(flags: RequirementFlags, { problem }: RunState): Steering[] {
  const { requirement: changes = [], liftRequirement: lifted = [] } = flags;
  if (changes.length + lifted.length === 0) return [];
  const { requirements = [] } = problem;
  const names = requirements.map(({ name }) => name);
  const unknown = lifted.find((name) => !names.includes(name));
  if (unknown !== undefined) {
    const known = names.length > 0 ? `Its requirements are on ${listOf(names)}.` : 'It has none.';
    throw new BadInput(`The run has no requirement on ${quote(unknown)}. ${known}`);
  }
  const kept = requirements.filter(({ name }) => !lifted.includes(name));
  return [{ type: 'requirements', requirements: withLimits(kept, changes) }];
}
