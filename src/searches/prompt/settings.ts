import { z } from 'zod';
import { effortSchema, priceSchema, type Effort, type Price } from '../../models/call';
import { schemaOf, setting } from '../../run/settings/setting';
import type { Settings } from '../../run/settings/settings';
import { EFFORT_LABELS } from '../../run/settings/table';

export const SELECTORS = ['pareto', 'best', 'epsilon-greedy'] as const;
export const FRONTIERS = ['rows', 'objectives', 'both'] as const;
export const REWRITES = ['one', 'all'] as const;

export const EVOLUTION_SETTINGS = {
  minibatch: setting(z.int().min(1).default(3), {
    label: 'Rows in a reflection',
    help: 'training rows in a reflection',
  }),
  merges: setting(z.int().min(0).default(5), { label: 'Merges', help: 'the most merges that are accepted' }),
  selector: setting(z.enum(SELECTORS).default('pareto'), {
    label: 'Parents',
    help: 'how a parent is picked',
    valueLabels: { pareto: 'Any leader', best: 'The best', 'epsilon-greedy': 'Mostly the best' },
  }),
  frontier: setting(z.enum(FRONTIERS).default('rows'), {
    label: 'Leaders, in',
    help: 'what a parent must lead in',
    valueLabels: { rows: 'Rows', objectives: 'Objectives', both: 'Both' },
  }),
  rewrite: setting(z.enum(REWRITES).default('one'), {
    label: 'Rewrite components',
    help: 'components rewritten in one iteration',
    valueLabels: { one: 'One at a time', all: 'All at once' },
  }),
  lookahead: setting(z.boolean().default(true), {
    label: 'Breed on before validating',
    help: 'breed from an accepted child before it is validated',
  }),
  keepPrompts: setting(z.boolean().default(false), {
    label: 'Keep the reflection prompts in the log',
    help: "log each reflection prompt's text, and not only its hash",
  }),
};

export const evolutionSchema = schemaOf(EVOLUTION_SETTINGS);
export type EvolutionSettings = z.infer<typeof evolutionSchema>;
export const DEFAULT_EVOLUTION = evolutionSchema.parse({});

/** The settings that a prompt run has beside those of every run. */
export const PROMPT_SETTINGS = {
  taskEffort: setting(effortSchema.nullable().default(null), {
    label: "Task model's effort",
    flag: '--task-effort <level>',
    help: 'how much the task model thinks',
    empty: "the model's own",
    valueLabels: EFFORT_LABELS,
  }),
  taskPrice: setting(priceSchema.nullable().optional(), {
    members: {
      input: setting(priceSchema.shape.input, { flag: '--task-price-in <usd>', help: 'default: --price-in' }),
      output: setting(priceSchema.shape.output, {
        flag: '--task-price-out <usd>',
        help: 'default: --price-out',
      }),
    },
  }),
  evolution: setting(evolutionSchema.default(DEFAULT_EVOLUTION), { members: EVOLUTION_SETTINGS }),
};

export interface PromptSettings extends Omit<Settings, 'seed'> {
  /** Without it, the task model has the price of the model that reflects. */
  readonly taskPrice?: Price | null;
  /** The task model never takes the effort of the model that reflects. */
  readonly taskEffort?: Effort | null;
  readonly evolution?: EvolutionSettings;
}

export function evolutionSettingsOf({ evolution }: Partial<PromptSettings>): EvolutionSettings {
  return { ...DEFAULT_EVOLUTION, ...evolution };
}
