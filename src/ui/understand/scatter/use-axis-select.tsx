import { useState, type ReactNode } from 'react';
import { shorten } from '../../../base/wording';
import { Select } from '../../controls/Field';
import type { ScaledAxis } from '../scaled-axis';

/** One of the tracks, and the control that picks it. */
export function useAxisSelect(
  label: string,
  tracks: readonly ScaledAxis[],
  first = 0,
): readonly [ScaledAxis | undefined, ReactNode] {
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
