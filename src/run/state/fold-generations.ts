import type { Draft } from './draft';
import type { Generation, Round } from './generations';

type Opening = Pick<Round, 'generation' | 'kind' | 'proposals' | 'unreadable'> & { readonly round: number };

export function openRound(draft: Draft, opening: Opening): void {
  const { generation, round: index, kind, proposals, unreadable } = opening;
  if (draft.generations.at(-1)?.index !== generation) {
    draft.generations.push({
      index: generation,
      rounds: [],
      finished: false,
      guide: null,
      performance: null,
    });
  }
  const round: Round = {
    generation,
    index,
    kind,
    proposals,
    unreadable,
    firstCandidate: draft.candidates.length + 1,
    admitted: 0,
    repeats: [],
    closed: false,
  };
  updateGeneration(draft, ({ rounds }) => ({ rounds: [...rounds, round] }));
}

export function updateGeneration(draft: Draft, change: (old: Generation) => Partial<Generation>): Generation {
  const old = draft.generations.pop();
  if (!old) throw new Error('No generation has begun.');
  const generation = { ...old, ...change(old) };
  draft.generations.push(generation);
  return generation;
}

export function updateRound(draft: Draft, change: (old: Round) => Partial<Round>): void {
  updateGeneration(draft, ({ rounds }) => ({
    rounds: rounds.map((round, index) =>
      index === rounds.length - 1 ? { ...round, ...change(round) } : round,
    ),
  }));
}
