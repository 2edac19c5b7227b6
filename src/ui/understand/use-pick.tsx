import { useState, type ReactNode } from 'react';
import { shorten } from '../../base/wording';
import { Select } from '../controls/Field';
import type { Track } from './tracks';

/** One of the tracks, and the control that picks it. */
export function usePick(
  label: string,
  tracks: readonly Track[],
  first = 0,
): readonly [Track | undefined, ReactNode] {
  const [key, setKey] = useState('');
  const track = tracks.find(({ axis }) => axis.key === key) ?? tracks[first];
  const options = Object.fromEntries(tracks.map(({ axis }) => [axis.key, shorten(axis.name, 30)]));
  return [
    track,
    track && tracks.length > 1 && (
      <Select key={label} unseen label={label} value={track.axis.key} options={options} onChange={setKey} />
    ),
  ];
}
