import { diffLines } from 'diff';
import { mapValues, own } from '../../../base/json';
import { codeParameters } from '../../../problem/code/files';
import type { Proposal } from '../../../run/candidate';
import { candidateById } from '../../../run/state/candidates';
import type { RunState } from '../../../run/state/state';
import { basePieces, type Packed, type Splice } from './unpack';

/** Finding a diff takes time in the square of its length, so past this many changed lines one splice has to do. */
const MOST_CHANGED_LINES = 1000;

/** A proposal as the log holds it: with its code as changes to the code that it was made from. */
export function packed<Given extends Pick<Proposal, 'config' | 'parents' | 'mends'>>(
  state: RunState,
  proposal: Given,
): Given & Packed {
  const { config, parents, mends = parents[0] ?? 0 } = proposal;
  const base = candidateById(state, mends)?.id ?? null;
  const splices = codeParameters(state.problem.parameters).flatMap(({ name }) => {
    const text = own(config, name);
    if (typeof text !== 'string') return [];
    return [[name, splicesBetween(basePieces(state, base, name).join(''), text)] as const];
  });
  if (splices.length === 0) return proposal;
  const code = { base, splices: Object.fromEntries(splices) };
  // A null keeps the parameter's place among the config's keys.
  const rest = mapValues(config, (value, name) => (Object.hasOwn(code.splices, name) ? null : value));
  return { ...proposal, config: rest, code };
}

function splicesBetween(old: string, text: string): Splice[] {
  if (old === text) return [];
  const changes = diffLines(old, text, { maxEditLength: MOST_CHANGED_LINES });
  if (!changes) return [narrowest(0, old, text)];
  const splices: Splice[] = [];
  let [at, gone, come] = [0, '', ''];
  for (const { value, added, removed } of [...changes, { value: '', added: false, removed: false }]) {
    if (added) come += value;
    else if (removed) gone += value;
    else {
      if (gone || come) splices.push(narrowest(at, gone, come));
      [at, gone, come] = [at + gone.length + value.length, '', ''];
    }
  }
  return splices;
}

/** The splice that turns `gone` into `come`, without what they share at their ends. No character is cut in half. */
function narrowest(at: number, gone: string, come: string): Splice {
  const most = Math.min(gone.length, come.length);
  let [head, tail] = [0, 0];
  while (head < most && gone[head] === come[head]) head++;
  if (/[\ud800-\udbff]/.test(come[head - 1] ?? '')) head--;
  while (head + tail < most && gone.at(-1 - tail) === come.at(-1 - tail)) tail++;
  if (/[\udc00-\udfff]/.test(come[come.length - tail] ?? '')) tail--;
  return [at + head, gone.length - head - tail, come.slice(head, come.length - tail)];
}
