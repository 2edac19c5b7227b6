import type { Command } from 'commander';
import { ignoringErrors } from '../../base/errors';
import type { Raw } from '../../base/json';
import { listOf, quote } from '../../base/wording';
import { describeBelief, type Belief } from '../../problem/beliefs';
import type { Problem } from '../../problem/schema';
import type { RunState } from '../../run/state/state';
import { describeBeliefFault, readBelief } from '../../searches/pareto/beliefs/read';
import { userBeliefs } from '../../searches/pareto/beliefs/stated';
import { searchFor, type Steering } from '../../searches/table';
import { BadInput } from '../exit';
import { readRequirement } from './requirements';

export interface BeliefFlags {
  readonly believe?: readonly string[];
  readonly withdrawBelief?: readonly string[];
}

const FORMS =
  'Write it like "2<=threads<=8 is promising", "codec=lzo or none is promising for time", "level raises time" or "fails if batch>=512 and cache=false".';

export function addBeliefFlags(command: Command): void {
  const collect = (text: string, earlier: readonly string[] = []): string[] => [...earlier, text];
  command
    .option(
      '--believe <claim>',
      'something that you expect, such as "level raises time"; repeat it for more',
      collect,
    )
    .option('--withdraw-belief <claim>', 'take back one of your beliefs; repeat it for more', collect);
}

/** The steering that the flags ask for, if any. Beliefs are withdrawn first, so that one command can replace one. */
export function beliefSteerings(
  { believe = [], withdrawBelief = [] }: BeliefFlags,
  state: RunState,
): Steering[] {
  if (believe.length + withdrawBelief.length === 0) return [];
  if (!searchFor(state.problem).usesProposers) throw new BadInput('This run takes no beliefs.');
  const stated = userBeliefs(state);
  const claims = stated.map(describeBelief);
  const withdrawn = withdrawBelief.map((text) => {
    const claim = claims.includes(text) ? text : describeBelief(readClaim(text, state.problem));
    if (claims.includes(claim)) return claim;
    const known = claims.length > 0 ? `Yours are ${listOf(claims)}.` : 'You have stated none.';
    throw new BadInput(`${quote(text)} is not one of your beliefs. ${known}`);
  });
  const kept = stated.filter((belief) => !withdrawn.includes(describeBelief(belief)));
  return [{ type: 'beliefs', beliefs: [...kept, ...believe.map((text) => readClaim(text, state.problem))] }];
}

/** Reads a belief in the words that the summary shows it in. Throws a `BadInput`. */
export function readClaim(text: string, problem: Problem): Belief {
  const given = ignoringErrors(() => partsOf(text.trim()));
  if (!given) throw new BadInput(`The belief ${quote(text)} can't be read. ${FORMS}`);
  const read = readBelief(given, problem);
  if ('fault' in read) throw new BadInput(`The belief ${quote(text)} ${describeBeliefFault(read.fault)}`);
  return read.belief;
}

function partsOf(text: string): Raw | null {
  const [, conditions] = /^(?:a config )?fails (?:if|when) (.+)$/i.exec(text) ?? [];
  if (conditions) return { type: 'fails', conditions: conditions.split(' and ').map(regionOf) };
  const [, region, goodFor] = /^(.+) is promising(?: for (.+))?$/i.exec(text) ?? [];
  if (region) return { type: 'promising', ...regionOf(region), objective: goodFor };
  const [, parameter, type, objective] = /^(?:raising )?(.+) (raises|lowers) (.+)$/i.exec(text) ?? [];
  return type ? { type, parameter, objective } : null;
}

function regionOf(text: string): Raw {
  const [, parameter, choices] = /^([^<>≤≥=]+)=(.+)$/.exec(text) ?? [];
  if (parameter && choices)
    return { parameter: parameter.trim(), choices: choices.split(' or ').map((choice) => choice.trim()) };
  const { name, min, max } = readRequirement(text);
  return { parameter: name, min, max };
}
