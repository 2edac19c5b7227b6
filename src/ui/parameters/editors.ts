import type { ComponentType } from 'react';
import type { Path } from '../../problem/checking/faults';
import type { Parameter } from '../../problem/parameters/table';
import type { ProblemDraft } from '../problem/draft';
import { CodeSource } from '../problem/form/code/CodeSource';
import type { ValueProps } from '../problem/form/parts';

/** The form's fields for some of a declaration's keys. */
export type EditorFields = Readonly<Record<string, Omit<ValueProps, 'path'>>>;

export interface ParameterEditor {
  readonly label: string;
  /** The keys that a parameter starts with when it is given this type. */
  readonly start?: object;
  /** The fields in the parameter's row, and those that open under it. */
  readonly fields?: EditorFields;
  readonly more?: EditorFields;
  /** Its `fields` hold long texts, so they get a line of their own. */
  readonly isWide?: boolean;
  /** What stands under its row, at the row's full width. */
  readonly Body?: ComponentType<{ path: Path } & Pick<ProblemDraft, 'companions'>>;
  /** The keys that other types have, and that mean nothing for this one. */
  readonly without?: readonly string[];
}

const BOUNDS: EditorFields = { low: { label: 'From', as: 'number' }, high: { label: 'To', as: 'number' } };

export const PARAMETER_EDITORS: Readonly<Record<Parameter['type'], ParameterEditor>> = {
  int: {
    label: 'Whole number',
    start: { low: 1, high: 10 },
    fields: BOUNDS,
    more: { step: { label: 'Step', as: 'number', placeholder: '1' } },
  },
  float: {
    label: 'Number',
    start: { low: 0, high: 1 },
    fields: BOUNDS,
    more: { step: { label: 'Step', as: 'number', placeholder: 'none' } },
  },
  categorical: {
    label: 'Choice',
    start: { choices: ['a', 'b'] },
    fields: { choices: { label: 'Choices, with commas between', as: 'list', empty: [] } },
  },
  bool: { label: 'On or off' },
  permutation: {
    label: 'Permutation',
    isWide: true,
    start: { items: ['a', 'b', 'c'] },
    fields: { items: { label: 'Items, with commas between', as: 'list', empty: [] } },
  },
  subset: {
    label: 'Subset',
    isWide: true,
    start: { items: ['a', 'b', 'c'] },
    fields: { items: { label: 'Items, with commas between', as: 'list', empty: [] } },
    more: {
      min: { label: 'Fewest items', as: 'number', placeholder: '0' },
      max: { label: 'Most items', as: 'number', placeholder: 'all' },
    },
  },
  text: {
    label: 'Text',
    fields: { maxLength: { label: 'Most characters', as: 'number', placeholder: 'any' } },
  },
  code: {
    label: 'Code',
    start: { file: 'program.js', source: '' },
    fields: { file: { label: 'File', as: 'text' } },
    Body: CodeSource,
    without: ['unit', 'default', 'when'],
  },
  json: {
    label: 'JSON',
    fields: { schema: { label: 'JSON Schema', as: 'mapping', placeholder: 'type: array', code: true } },
  },
};
