import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { ERRORS_OF_DOUBT, noiseIn } from '../../../analysis/uncertainty';
import type { ChartAxis } from '../../../formats/chart/axes';
import { isExcluded, isOutdated, isStopped } from '../../../run/candidate';
import { guidanceOf } from '../../../searches/pareto/state/state';
import { formatChange } from '../../controls/format';
import { RequirementsLegend } from '../../requirements/RequirementsLayer';
import { generationName, type Moment } from '../../run/moment';
import { useView } from '../../run/view';
import { FitAxesButton } from '../AxisPickers';
import { LegendItem } from '../LegendItem';
import type { Scene } from './scene';

export function Legend({ scene, moment }: { scene: Scene; moment: Moment }): ReactNode {
  const { state, history, record, front } = moment;
  const pinnedGeneration = useView((view) => view.pinned);
  const pinned = history.generations.find(({ generation }) => generation === pinnedGeneration);
  const change =
    pinned && record && pinned !== record ? formatChange(pinned.hypervolume, record.hypervolume) : null;
  const { sizedBy, hidden, dominatedCount, excludedCount, earlierFronts, whiskers } = scene;
  const excluded = state.candidates
    .filter(isExcluded)
    .filter((one) => one.generation <= (record?.generation ?? 0)).length;
  const stopped = state.candidates.filter(
    (one) => isStopped(one) && one.generation <= (record?.generation ?? 0),
  ).length;
  return (
    <ul className="legend figures">
      <LegendItem mark="front">
        Front ({front.length}){sizedBy && `, larger dots are ${describeSize(sizedBy.axis)}`}
      </LegendItem>
      <LegendItem mark="dominated">
        {state.candidates.some(isOutdated) ? 'Dominated or outdated' : 'Dominated'} ({dominatedCount})
      </LegendItem>
      <RequirementsLegend moment={moment} />
      {excludedCount > 0 && <LegendItem mark="pending">Excluded by a revision ({excludedCount})</LegendItem>}
      {excluded > excludedCount && (
        <li className="faint">Excluded, with no value to draw ({excluded - excludedCount})</li>
      )}
      {stopped > 0 && <li className="faint">Stopped early, and not drawn ({stopped})</li>}
      <li className="fit-axes">
        <FitAxesButton hidden={hidden} />
      </li>
      {whiskers.length > 0 && (
        <LegendItem mark="whisker">
          {noiseIn(state) ? `± ${ERRORS_OF_DOUBT} standard errors` : 'Range of repeats'}
        </LegendItem>
      )}
      {scene.links.length > 0 && <LegendItem mark="linked">Can&apos;t be told apart</LegendItem>}
      {earlierFronts.length > 0 && <LegendItem mark="earlier">Earlier fronts, first to last</LegendItem>}
      {guidanceOf(state).aim && <LegendItem mark="aimed">Aim</LegendItem>}
      {pinned && (
        <LegendItem mark="pin">
          Pinned: {generationName(pinned.generation, state.problem).toLowerCase()} ({pinned.front.length})
          {change && `, hypervolume ${change} from there`}
          <button className="link" aria-label="Unpin" onClick={() => useView.setState({ pinned: null })}>
            <X />
          </button>
        </LegendItem>
      )}
    </ul>
  );
}

function describeSize({ name, distanceOf }: ChartAxis): string {
  return distanceOf ? `nearer to the target of ${distanceOf.name}` : `better in ${name}`;
}
