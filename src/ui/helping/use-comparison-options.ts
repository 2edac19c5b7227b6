import { useState } from 'react';
import { PROPOSER_NAMES, type ProposerName } from '../../run/settings/proposers';
import { readPreference, writePreference } from '../app/preferences';

export const SEEDS = { 4: '4', 5: '5', 8: '8', 10: '10', 20: '20' };

interface ComparisonOptions {
  readonly against: ProposerName;
  readonly seeds: number;
  readonly setOptions: (change: object) => void;
}

/** Whom a proposer is compared with, and over how many seeds. They are kept for the next time. */
export function useComparisonOptions(proposer: ProposerName): ComparisonOptions {
  const [stored, setStored] = useState(() => readPreference('helping'));
  const against =
    PROPOSER_NAMES.find((other) => other !== proposer && other === stored.against) ??
    (proposer === 'random' ? 'builtin' : 'random');
  const seeds = String(stored.seeds) in SEEDS ? Number(stored.seeds) : 5;
  const setOptions = (change: object): void => {
    setStored({ against, seeds, ...change });
    writePreference('helping', { against, seeds, ...change });
  };
  return { against, seeds, setOptions };
}
