export const PROPOSER_NAMES = ['builtin', 'hybrid', 'model', 'random'] as const;
export type ProposerName = (typeof PROPOSER_NAMES)[number];

export function usesModel(proposer: ProposerName | null): boolean {
  return proposer === 'model' || proposer === 'hybrid';
}
