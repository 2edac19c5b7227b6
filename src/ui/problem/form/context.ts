import { createContext, useContext } from 'react';
import { isList, isRecord, own, type Raw } from '../../../base/json';
import type { Edit } from '../../../formats/documents/edit';
import type { Fault, Path } from '../../../problem/checking/faults';
import { NO_RENAMING, type Renaming } from './renaming/renaming';

/** The form is a view of the problem's text. It shows what the text says, valid or not, and edits the text. */
export interface Form {
  /** The id of the problem's draft, which owns the drafts of the form's fields. */
  readonly id: string;
  readonly raw: Raw;
  readonly findings: readonly Fault[];
  readonly edit: (...edits: Edit[]) => void;
  readonly renaming: Renaming;
}

export const FormContext = createContext<Form>({
  id: '',
  raw: {},
  findings: [],
  edit: () => undefined,
  renaming: NO_RENAMING,
});

export interface FormField {
  readonly value: unknown;
  /** The value if it is a mapping or a list, and otherwise an empty one. */
  readonly fields: Raw;
  readonly items: readonly unknown[];
  /** `ownError` is about the value itself. `error` may also be about anything inside it. */
  readonly ownError: string | null;
  readonly error: string | null;
  readonly set: (value: unknown) => void;
  readonly edit: Form['edit'];
}

export function useField(path: Path): FormField {
  return fieldAt(useContext(FormContext), path);
}

function fieldAt({ raw, findings, edit }: Form, path: Path): FormField {
  const value = path.reduce<unknown>(
    (parent, part) =>
      isList(parent) ? parent[Number(part)] : isRecord(parent) ? own(parent, String(part)) : undefined,
    raw,
  );
  const within = findings.filter((finding) => path.every((part, index) => finding.path[index] === part));
  const sentence = (fault: Fault | undefined): string | null =>
    fault ? fault.message.charAt(0).toUpperCase() + fault.message.slice(1).replace(/(?<![.?])$/, '.') : null;
  return {
    value,
    fields: isRecord(value) ? value : {},
    items: isList(value) ? value : [],
    ownError: sentence(within.find((finding) => finding.path.length === path.length)),
    error: sentence(within[0]),
    set: (next) => edit({ path, value: next }),
    edit,
  };
}

/** Whether any of these places holds a value or an error, which a folded part of the form must not hide. */
export function useAnyGiven(paths: readonly Path[]): boolean {
  const form = useContext(FormContext);
  return paths.some((path) => {
    const { value, error } = fieldAt(form, path);
    return error !== null || (isList(value) ? value.length > 0 : value !== undefined);
  });
}

/** `stem`, or `stem_2` and so on if that is taken. */
export function freeName(stem: string, taken: readonly unknown[]): string {
  let name = stem;
  for (let count = 2; taken.includes(name); count++) name = `${stem}_${count}`;
  return name;
}
