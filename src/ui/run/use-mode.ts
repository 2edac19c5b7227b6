import { useState } from 'react';
import { hrefOf } from '../app/route';
import { hover } from './view';

export const MODES = {
  front: 'Front',
  understand: 'Understand',
  compare: 'Compare',
  steer: 'Steer',
  choose: 'Choose',
};
type Mode = keyof typeof MODES;

const named = (name: string | undefined): Mode =>
  (Object.keys(MODES) as Mode[]).find((known) => known === name) ?? 'front';

/** The view of the run, which the address keeps through a reload. Changing it adds nothing to the history. */
export function useMode(id: string): readonly [Mode, (name: string) => void] {
  const [mode, setMode] = useState(() => named(location.hash.split('/')[3]));
  return [
    mode,
    (name) => {
      setMode(named(name));
      hover(null);
      history.replaceState(null, '', hrefOf({ page: 'run', id }) + (name === 'front' ? '' : `/${name}`));
    },
  ];
}
