import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatChange } from '../controls/format';
import { generationName, type Moment } from '../run/moment';
import { useView, zoomTo } from '../run/view';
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
        Dominated ({beaten}) <Reach hidden={hidden} />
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
      {state.guidance.aim && (
        <li>
          <span className="key aimed" /> Aim
        </li>
      )}
      {pinned && (
        <li>
          <span className="key pin" />
          Pinned: {generationName(pinned.generation, state.evolution !== null).toLowerCase()} (
          {pinned.front.length}){change && `, hypervolume ${change} from there`}
          <button className="link" aria-label="Unpin" onClick={() => useView.setState({ pinned: null })}>
            <X />
          </button>
        </li>
      )}
    </ul>
  );
}

/** Offers the other way to fit the axes, if there is one. */
export function Reach({ hidden }: { hidden: number }): ReactNode {
  const showAll = useView((view) => view.showAll);
  const zoomed = useView(({ x, y }) => x.zoom !== null || y.zoom !== null);
  if (!zoomed && !showAll && hidden === 0) return null;
  return (
    <button
      className="link"
      onClick={() => (zoomed ? zoomTo(null, null) : useView.setState({ showAll: !showAll }))}
    >
      {zoomed ? 'Zoom out' : showAll ? 'Fit the front' : `Show ${hidden} beyond the axes`}
    </button>
  );
}
