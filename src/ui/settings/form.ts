import type { ProposerName } from '../../run/settings/proposers';
import { DEFAULT_SETTINGS, type Settings } from '../../run/settings/settings';
import { evolutionSettingsOf, type EvolutionSettings } from '../../searches/prompt/settings';

interface NumberField {
  readonly label: string;
  /** What an empty field means. Without it, the field needs a number. */
  readonly empty?: string;
  readonly least: number;
  readonly fractions?: boolean;
}

export const NUMBER_FIELDS = {
  budget: { label: 'Budget (evaluations)', empty: 'none', least: 1 },
  seed: { label: 'Seed', empty: 'random', least: 0 },
  population: { label: 'Population', least: 1 },
  generations: { label: 'Generations', empty: 'unlimited', least: 0 },
  concurrency: { label: 'Evaluations at once', least: 1 },
  minBatch: { label: 'Smallest round', empty: 'one candidate', least: 1 },
  maxSeconds: { label: 'Time limit (s)', empty: 'none', least: 0.001, fractions: true },
  patience: { label: 'Patience (evaluations)', empty: 'unlimited', least: 1 },
  minibatch: { label: 'Rows in a reflection', least: 1 },
  merges: { label: 'Merges', least: 0 },
  batchSize: { label: 'Candidates a call', least: 1 },
  repairRounds: { label: 'Repair rounds', least: 0 },
  failureExamples: { label: 'Failure examples', least: 1 },
  callConcurrency: { label: 'Calls at once', least: 1 },
  maxTokens: { label: 'Token limit', empty: 'none', least: 1 },
  maxCostUsd: { label: 'Cost limit ($)', empty: 'none', least: 0.0001, fractions: true },
  retries: { label: 'Retries', least: 0 },
  callTimeout: { label: 'Call time limit (s)', least: 0, fractions: true },
  temperature: { label: 'Temperature', empty: 'not sent', least: 0, fractions: true },
  maxOutputTokens: { label: 'Output cap (tokens)', empty: 'automatic', least: 1 },
} satisfies Record<string, NumberField>;
export type NumberName = keyof typeof NUMBER_FIELDS;

export const SWITCHES = {
  failureInsights: 'Failure insights',
  constraintGuide: 'Constraint guide',
  performanceInsights: 'Performance insights',
} as const;

/** Settings as they are typed. */
export interface SettingsForm extends Readonly<Record<keyof typeof SWITCHES, boolean>> {
  readonly proposer: ProposerName;
  readonly stopOnFailure: boolean;
  readonly async: boolean;
  /** For a prompt problem. Its numbers are those among the others. */
  readonly evolution?: EvolutionSettings;
  readonly numbers: Readonly<Record<NumberName, string>>;
  /** By objective. An empty one has no target. */
  readonly targets: Readonly<Record<string, string>>;
}

type Unseeded = Omit<Settings, 'seed'> & { readonly seed?: number };

export const FIRST_SETTINGS: Unseeded = { ...DEFAULT_SETTINGS, budget: 60, generations: null };

export function formOf(settings: Unseeded): SettingsForm {
  const { proposer, failureInsights, constraintGuide, performanceInsights, retry } = settings;
  const values = {
    ...settings,
    ...evolutionSettingsOf(settings),
    retries: retry.retries,
    callTimeout: retry.timeoutMs / 1000,
  };
  const texts = namesOf(NUMBER_FIELDS).map((name) => [name, String(values[name] ?? '')]);
  return {
    proposer,
    failureInsights,
    constraintGuide,
    performanceInsights,
    stopOnFailure: settings.stopOnFailure ?? false,
    async: settings.async ?? false,
    evolution: settings.evolution,
    numbers: Object.fromEntries(texts) as SettingsForm['numbers'],
    targets: Object.fromEntries(
      Object.entries(settings.targets ?? {}).map(([name, value]) => [name, String(value)]),
    ),
  };
}

export function namesOf<Name extends string>(record: Readonly<Record<Name, unknown>>): Name[] {
  return Object.keys(record) as Name[];
}

export function errorIn({ numbers }: SettingsForm, name: NumberName): string | null {
  const { empty, least, fractions }: NumberField = NUMBER_FIELDS[name];
  const text = numbers[name].trim();
  const value = text === '' ? NaN : Number(text);
  const fits =
    (fractions ? Number.isFinite(value) : Number.isSafeInteger(value)) && (value >= least || name === 'seed');
  if (fits || (text === '' && empty)) return null;
  return `Give a ${fractions ? 'number' : 'whole number'}${name === 'seed' ? '' : `, ${least} or more`}.`;
}

export function targetError(text: string): string | null {
  return Number.isFinite(Number(text)) ? null : 'Give a number.';
}

/** The settings on top of `base`, or null while a field has an error. */
export function settingsOf(form: SettingsForm, base: Unseeded): Unseeded | null {
  if (namesOf(NUMBER_FIELDS).some((name) => errorIn(form, name))) return null;
  const { numbers, targets: texts, ...choices } = form;
  const targets = Object.entries(texts).filter(([, text]) => text.trim() !== '');
  if (targets.some(([, text]) => targetError(text))) return null;
  const given = (name: NumberName): number => Number(numbers[name]);
  const optional = (name: NumberName): number | null => (numbers[name].trim() === '' ? null : given(name));
  return {
    ...base,
    ...choices,
    evolution: form.evolution && {
      ...form.evolution,
      minibatch: given('minibatch'),
      merges: given('merges'),
    },
    seed: optional('seed') ?? undefined,
    budget: optional('budget'),
    population: given('population'),
    generations: optional('generations'),
    concurrency: given('concurrency'),
    minBatch: optional('minBatch') ?? (base.minBatch && 1),
    maxSeconds: optional('maxSeconds'),
    patience: optional('patience'),
    targets:
      targets.length > 0 ? Object.fromEntries(targets.map(([name, text]) => [name, Number(text)])) : null,
    batchSize: given('batchSize'),
    repairRounds: given('repairRounds'),
    failureExamples: given('failureExamples'),
    callConcurrency: given('callConcurrency'),
    maxTokens: optional('maxTokens'),
    maxCostUsd: optional('maxCostUsd'),
    temperature: optional('temperature'),
    maxOutputTokens: optional('maxOutputTokens'),
    retry: { ...base.retry, retries: given('retries'), timeoutMs: given('callTimeout') * 1000 },
  };
}
