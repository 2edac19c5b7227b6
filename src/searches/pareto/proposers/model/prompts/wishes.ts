import { bullets, section } from '../../../../../models/text/layout';
import { describeNarrowing } from '../../../../../problem/narrowing';
import { describeLimits } from '../../../../../problem/objectives';
import { candidateById } from '../../../../../run/state/candidates';
import type { RunState } from '../../../../../run/state/state';
import { guidanceOf } from '../../../state/state';
import { showConfig } from './evidence';

const DECLINED_SHOWN = 5;

/** What the user has asked for while the run went on. */
export function wishesSection(state: RunState): string {
  const { note } = state;
  const { aim, narrowings, declined } = guidanceOf(state);
  const lines = [
    note,
    aim &&
      `Aim for ${describeLimits(state.problem.objectives, aim)}. Other trade-offs are of no interest now.`,
    ...Object.entries(narrowings).map(
      ([name, narrowing]) =>
        `Keep ${describeNarrowing(name, narrowing)}, even where a candidate above does not.`,
    ),
    ...declined
      .slice(-DECLINED_SHOWN)
      .map(
        (id) =>
          `They declined to measure this, so avoid its like: ${showConfig(candidateById(state, id)?.config ?? {}, 2000)}`,
      ),
  ];
  return section(
    'From the person who runs this (it outranks the rest)',
    bullets(lines.filter((line): line is string => Boolean(line))),
  );
}
