import { z } from 'zod';
import { isRecord } from '../../base/json';
import { memoise } from '../../base/memoise';
import type { Problem } from '../../problem/schema';
import {
  describeNumber,
  inputOf,
  inputsOf,
  numberIn,
  settingsOf,
  type Input,
} from '../../run/settings/inputs';
import type { Settings } from '../../run/settings/settings';
import { SETTINGS } from '../../run/settings/table';
import type { AnySearch } from '../../searches/table';
import { doubtAbout, typedNumber } from '../controls/text/typed-number';

/**
 * What the user has typed or chosen, by the id of the input. Like flags, these name only some settings, so a field
 * that was not touched shows its default, or the value that follows from another field.
 */
export type Edits = Readonly<Record<string, string | boolean>>;

/** A form of settings, as its fields need it. */
export interface FormProps {
  readonly inputs: readonly Input[];
  readonly edits: Edits;
  /** The settings that result from the edits that have no error. */
  readonly settings: Omit<Settings, 'seed'>;
  readonly onEdit: (id: string, value: string | boolean) => void;
}

const inputsOfSearch = memoise((search: AnySearch) => inputsOf({ ...SETTINGS, ...search.settings }));

/** The inputs of a search's form, with a target for each objective that is measured. */
export function inputsFor(search: AnySearch, problem: Problem | null): Input[] {
  const objectives =
    problem?.objectives.filter(({ name }) => !problem.computedObjectives?.includes(name)) ?? [];
  const targets = objectives.map(({ name, goal, target, unit }) => {
    const label = `Target: ${name} ${{ min: '≤', max: '≥', target: `no farther from ${target} than the value` }[goal]}`;
    return inputOf({ schema: z.number(), label, empty: unit ? `none (${unit})` : 'none' }, 'targets', name);
  });
  const inputs = inputsOfSearch(search).filter(({ name }) => name !== 'earlyStopping' || problem?.steps);
  return [...inputs, ...targets];
}

export function isNumeric({ type }: Input): boolean {
  return type.type === 'integer' || type.type === 'number';
}

export function errorIn(edits: Edits, input: Input): string | null {
  const text = edits[input.id];
  if (typeof text !== 'string' || !isNumeric(input) || (input.empty && text.trim() === '')) return null;
  return settingIn(text, input) === undefined ? (doubtAbout(text) ?? `Give ${describeNumber(input)}.`) : null;
}

function settingIn(text: string, input: Input): number | undefined {
  return numberIn(String(typedNumber(text) ?? ''), input);
}

/** The settings that the edits name. An edit that has an error is left out. */
export function settingsIn(
  edits: Edits,
  inputs: readonly Input[],
  base: Omit<Settings, 'seed'>,
): Partial<Settings> {
  const valueOf = (input: Input): unknown => {
    const edit = edits[input.id];
    if (edit === '' && input.nullable) return null;
    return isNumeric(input) ? (settingIn(String(edit), input) ?? (input.nullable ? null : undefined)) : edit;
  };
  const edited = inputs.filter((input) => input.id in edits && !errorIn(edits, input));
  const given = settingsOf(
    edited.map((input) => [input, valueOf(input)]),
    base,
  );
  if (!isRecord(given.targets)) return given;
  const targets = Object.entries(given.targets).filter(
    (entry): entry is [string, number] => entry[1] !== undefined,
  );
  return { ...given, targets: targets.length > 0 ? Object.fromEntries(targets) : null };
}
