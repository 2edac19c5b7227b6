import { useState } from 'react';
import { PROPOSER_NAMES, type ProposerName } from '../../run/settings/proposers';
import { readPreference, writePreference } from '../app/preferences';

export const SEEDS = { 4: '4', 5: '5', 8: '8', 10: '10', 20: '20' };

interface ComparisonOptions {
  readonly against: ProposerName;
  readonly seeds: number;
  readonly choose: (change: object) => void;
}

/** Whom a proposer is compared with, and over how many seeds. The choice is kept for the next time. */
export function useComparisonOptions(proposer: ProposerName): ComparisonOptions {
  const [choice, setChoice] = useState(() => readPreference('helping'));
  const against =
    PROPOSER_NAMES.find((other) => other !== proposer && other === choice.against) ??
    (proposer === 'random' ? 'builtin' : 'random');
  const seeds = String(choice.seeds) in SEEDS ? Number(choice.seeds) : 5;
  const choose = (change: object): void => {
    setChoice({ against, seeds, ...change });
    writePreference('helping', { against, seeds, ...change });
  };
  return { against, seeds, choose };
}
