import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { guidanceOf } from '../../../searches/pareto/state/state';
import { evolutionIn } from '../../../searches/prompt/state/state';
import { formatChange } from '../../controls/format';
import { generationName, type Moment } from '../../run/moment';
import { useView } from '../../run/view';
import { FitAxesButton } from '../AxisPickers';
import type { Scene } from './scene';

export function Legend({
  scene,
  moment: { state, history, record, front },
}: {
  scene: Scene;
  moment: Moment;
}): ReactNode {
  const pinnedGeneration = useView((view) => view.pinned);
  const pinned = history.generations.find(({ generation }) => generation === pinnedGeneration);
  const change =
    pinned && record && pinned !== record ? formatChange(pinned.hypervolume, record.hypervolume) : null;
  const { third, hidden, beaten, ghosts } = scene;
  return (
    <ul className="legend figures">
      <li>
        <span className="key front" />
        Front ({front.length}){third && `, larger dots are better in ${third.axis.name}`}
      </li>
      <li>
        <span className="key dominated" />
        Dominated ({beaten}) <FitAxesButton hidden={hidden} />
      </li>
      {scene.whiskers.length > 0 && (
        <li>
          <span className="key whisker" />
          Range of repeats
        </li>
      )}
      {ghosts.length > 0 && (
        <li>
          <span className="key ghosts" />
          Earlier fronts, first to last
        </li>
      )}
      {guidanceOf(state).aim && (
        <li>
          <span className="key aimed" /> Aim
        </li>
      )}
      {pinned && (
        <li>
          <span className="key pin" />
          Pinned: {generationName(pinned.generation, evolutionIn(state) !== null).toLowerCase()} (
          {pinned.front.length}){change && `, hypervolume ${change} from there`}
          <button className="link" aria-label="Unpin" onClick={() => useView.setState({ pinned: null })}>
            <X />
          </button>
        </li>
      )}
    </ul>
  );
}
