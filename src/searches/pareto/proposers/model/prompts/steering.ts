import { counted, shorten } from '../../../../../base/wording';
import { bullets, section } from '../../../../../models/text/layout';
import { describeNarrowing } from '../../../../../problem/narrowing';
import { describeLimits } from '../../../../../problem/objectives';
import { candidateById } from '../../../../../run/state/candidates';
import type { RunState } from '../../../../../run/state/state';
import { guidanceOf } from '../../../state/state';
import { showConfig } from './evidence';

const DECLINED_SHOWN = 5;
const REVISION_LENGTH = 1500;

/** What the user has asked for while the run went on. */
export function steeringSection(state: RunState): string {
  const { note } = state;
  const { aim, narrowings, declined } = guidanceOf(state);
  const configOf = (id: number): string => showConfig(candidateById(state, id)?.config ?? {}, 2000);
  const limits = aim && describeLimits(state.problem.objectives, aim);
  const ranges = Object.entries(narrowings).map(([name, narrowing]) => describeNarrowing(name, narrowing));
  const revision = state.revisions.at(-1);
  const lines = [
    note,
    revision !== undefined &&
      `They revised the problem after ${counted(revision.before.candidates.length, 'candidate')}. ${shorten(revision.changes.join(' '), REVISION_LENGTH)}`,
    aim && `Aim for ${limits}. Other trade-offs are of no interest now.`,
    ...ranges.map((range) => `Keep ${range}, even where a candidate above does not.`),
    ...declined
      .slice(-DECLINED_SHOWN)
      .map((id) => `They declined to measure this, so avoid its like: ${configOf(id)}`),
  ];
  return section('From the person who runs this (it outranks the rest)', bullets(lines));
}
