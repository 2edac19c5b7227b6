import { asText, canonicalKey, own } from '../../../base/json';
import type { Config } from '../../../problem/schema';
import { fillTemplate, placeholdersIn } from '../../../problem/template';
import { EXAMPLES, expectedColumn, inputColumns, inputsOf } from '../problem/problem';
import type { DataRow, PromptTask } from '../problem/schema';

/** The columns that an example shows. For a user's own pipeline, which may read any, they are all but the id. */
export function exampleColumns(task: PromptTask, { id, fields }: DataRow): string[] {
  const template = task.examples?.template;
  if (template !== undefined) return placeholdersIn(template);
  if (task.steps) return [...new Set([...inputColumns(task), expectedColumn(task) ?? []].flat())];
  return Object.keys(fields).filter(
    (name) => !(/(?:^|[\W_])id$/i.test(name) && asText(own(fields, name) ?? '') === id),
  );
}

/** A row with a gap would teach the task model to leave one. */
export function canBeExample(task: PromptTask, row: DataRow): boolean {
  const filled = (name: string): boolean => asText(own(row.fields, name) ?? '').trim() !== '';
  const columns = exampleColumns(task, row);
  return task.examples?.template === undefined && !task.steps ? columns.some(filled) : columns.every(filled);
}

export function exampleText(task: PromptTask, row: DataRow): string {
  const valueOf = (name: string): string => asText(own(row.fields, name) ?? '');
  const [template, columns] = [task.examples?.template, exampleColumns(task, row)];
  if (template === undefined) return columns.map((name) => `${name}: ${valueOf(name)}`).join('\n');
  return fillTemplate(template, (name) => (columns.includes(name) ? valueOf(name) : undefined)).trim();
}

/** The config with these rows as its examples. */
export function withExamples(task: PromptTask, config: Config, rows: readonly DataRow[]): Config {
  const texts =
    rows.length === 0 ? [] : [task.examples?.heading?.trim(), ...rows.map((row) => exampleText(task, row))];
  return { ...config, [EXAMPLES]: texts.filter(Boolean).join('\n\n') };
}

/** Rows with the same key are the same case, so one of them as an example would give away the other's answer. */
export function caseKey(task: PromptTask, row: DataRow): string {
  return task.steps ? canonicalKey(inputsOf(task, row.fields)) : exampleText(task, row);
}

/** The examples that a candidate is given on a row: all but the row itself and its copies. */
export function examplesOn(task: PromptTask, examples: readonly DataRow[], row: DataRow): DataRow[] {
  const key = caseKey(task, row);
  return examples.filter((example) => caseKey(task, example) !== key);
}

export function isAmongExamples(task: PromptTask, examples: readonly DataRow[], row: DataRow): boolean {
  return examplesOn(task, examples, row).length < examples.length;
}
