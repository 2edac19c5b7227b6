import { z } from 'zod';

export const SELECTORS = ['pareto', 'best', 'epsilon-greedy'] as const;
export const FRONTIERS = ['rows', 'objectives', 'both'] as const;
export const REWRITES = ['one', 'all'] as const;

export const evolutionSettingsSchema = z.object({
  /** Training rows in one reflection. */
  minibatch: z.int().min(1),
  selector: z.enum(SELECTORS),
  /** What a candidate must lead in to be a parent. */
  frontier: z.enum(FRONTIERS),
  /** Components that one iteration rewrites. */
  rewrite: z.enum(REWRITES),
  /** The most merges that are accepted. */
  merges: z.int().min(0),
  /** An accepted child may be bred from before it is validated. */
  lookahead: z.boolean(),
  /** The log keeps each reflection prompt's text, beside its hash. */
  keepPrompts: z.boolean(),
});
export type EvolutionSettings = z.infer<typeof evolutionSettingsSchema>;

export const DEFAULT_EVOLUTION: EvolutionSettings = {
  minibatch: 3,
  selector: 'pareto',
  frontier: 'rows',
  rewrite: 'one',
  merges: 5,
  lookahead: true,
  keepPrompts: false,
};

export function evolutionSettingsOf({
  evolution,
}: {
  readonly evolution?: EvolutionSettings;
}): EvolutionSettings {
  return evolution ?? DEFAULT_EVOLUTION;
}
