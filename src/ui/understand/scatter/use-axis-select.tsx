import { useState, type ReactNode } from 'react';
import { shorten } from '../../../base/wording';
import { Select } from '../../controls/Field';
import type { ScaledAxis } from '../scaled-axis';

/** One of the axes, and the control that selects it. */
export function useAxisSelect(
  label: string,
  axes: readonly ScaledAxis[],
  first = 0,
): readonly [ScaledAxis | undefined, ReactNode] {
  const [key, setKey] = useState('');
  const scaled = axes.find(({ axis }) => axis.key === key) ?? axes[first];
  const options = Object.fromEntries(axes.map(({ axis }) => [axis.key, shorten(axis.name, 30)]));
  return [
    scaled,
    scaled && axes.length > 1 && (
      <Select key={label} unseen label={label} value={scaled.axis.key} options={options} onChange={setKey} />
    ),
  ];
}
