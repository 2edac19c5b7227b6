import { SlidersHorizontal } from 'lucide-react';
import { useContext, useState, type ReactNode } from 'react';
import { isList, isRecord, mapValues, own } from '../../../base/json';
import type { Path } from '../../../problem/checking/faults';
import { PARAMETER_TYPES, type Parameter } from '../../../problem/parameters/table';
import { Check, Select } from '../../controls/Field';
import { moveDraft } from '../../drafts/store';
import { PARAMETER_EDITORS, type EditorFields } from '../../parameters/editors';
import type { ProblemDraft } from '../draft';
import { AddCodeFiles } from './code/AddCodeFiles';
import { FormContext, freeName, useField } from './context';
import { AddButton, KeyField, RemoveButton, Section, ValueField } from './parts';
import { RenameWarning } from './renaming/OldNames';
import { setAsideName, useSetAside } from './use-set-aside';

const TYPE_LABELS: Record<Parameter['type'], string> = mapValues(PARAMETER_EDITORS, ({ label }) => label);

const COMMON_FIELDS: EditorFields = {
  description: { label: 'Description' },
  unit: { label: 'Unit' },
  default: { label: 'Default', as: 'value', placeholder: 'In earlier results' },
  when: {
    label: 'Only when',
    as: 'mapping',
    placeholder: 'mode: [fast, auto], layers: { min: 2 }',
    code: true,
  },
};

type Companions = Pick<ProblemDraft, 'companions'>;

export function ParametersSection({ companions }: Companions): ReactNode {
  const { fields, ownError, edit } = useField(['parameters']);
  const names = Object.keys(fields);
  const value = { type: 'int', ...PARAMETER_EDITORS.int.start };
  const add = (): void => edit({ path: ['parameters', freeName('parameter', names)], value });
  return (
    <Section title="Parameters" hint="What the search may change, and within what range." error={ownError}>
      {names.map((name, index) => (
        <ParameterRow key={index} name={name} names={names} companions={companions} />
      ))}
      <div className="row">
        <AddButton label="Add a parameter" onClick={add} />
        <AddCodeFiles />
      </div>
    </Section>
  );
}

function hasKey(type: string, key: string): boolean {
  return key in (own(PARAMETER_TYPES, type)?.schema.shape ?? {});
}

/** The places at which a list of beliefs, or of one belief's conditions, names the parameter. */
function placesNaming(name: string, items: readonly unknown[], path: Path): Path[] {
  return items.flatMap((item, index) => {
    if (!isRecord(item)) return [];
    if (isList(item.conditions)) return placesNaming(name, item.conditions, [...path, index, 'conditions']);
    return item.parameter === name ? [[...path, index, 'parameter']] : [];
  });
}

interface RowProps {
  readonly name: string;
  readonly names: readonly string[];
}

function ParameterRow({ name, names, companions }: RowProps & Companions): ReactNode {
  const path = ['parameters', name];
  const { fields, ownError, set, edit } = useField(path);
  const { error: typeError } = useField([...path, 'type']);
  const { items: seeds } = useField(['seeds']);
  const { items: beliefs } = useField(['beliefs']);
  const [isRenaming, setRenaming] = useState(false);
  const [expanded, setExpanded] = useState(false);
  const type = typeof fields.type === 'string' ? fields.type.toLowerCase() : '';
  const editor = own(PARAMETER_EDITORS, type);
  const [earlier, setAside] = useSetAside(`parameter.${name}`);
  const { id, findings, renaming } = useContext(FormContext);
  const folded = ['when', 'default', ...Object.keys(editor?.more ?? {})];
  const hidesError = findings.some(
    ({ path: at }) => at[0] === 'parameters' && at[1] === name && folded.includes(String(at[2])),
  );
  const open = expanded || hidesError;

  const inConfigs = [...seeds.map((_, index) => ['seeds', index, name]), ['example', name]];
  const inConditions = names.map((other) => ['parameters', other, 'when', name]);
  const rename = (next: string): void => {
    renaming.note(name, next);
    moveDraft(id, setAsideName(`parameter.${name}`), setAsideName(`parameter.${next}`));
    edit(
      ...[...inConfigs, ...inConditions, path].map((at) => ({ path: at, rename: next })),
      ...placesNaming(name, beliefs, ['beliefs']).map((at) => ({ path: at, value: next })),
    );
  };
  const retype = (next: Parameter['type']): void => {
    // A key of the present type that is empty was emptied on purpose, so its earlier value is dropped.
    const known = {
      ...mapValues(earlier, (value, key) => (hasKey(type, key) ? undefined : value)),
      ...fields,
    };
    setAside(known);
    const kept = Object.entries(known).filter(([key]) => key !== 'type' && hasKey(next, key));
    // What was typed as choices is what a person means as items, and the other way round.
    const listed =
      fields.choices ??
      fields.items ??
      (hasKey(next, 'items') ? (known.items ?? known.choices) : (known.choices ?? known.items));
    const carried = ['choices', 'items'].flatMap((key) =>
      listed && hasKey(next, key) ? [[key, listed] as const] : [],
    );
    set({ type: next, ...PARAMETER_EDITORS[next].start, ...Object.fromEntries([...kept, ...carried]) });
  };
  const remove = (): void => {
    setAside(undefined);
    edit(...[...inConfigs, path].map((at) => ({ path: at, value: undefined })));
  };
  const show = (shown: EditorFields = {}): ReactNode =>
    Object.entries(shown)
      .filter(([key]) => key in fields || !editor?.without?.includes(key))
      .map(([key, field]) => <ValueField key={key} path={[...path, key]} {...field} />);
  const conditions = isRecord(fields.when) ? Object.keys(fields.when).join(' and ') : '';
  const extras = [
    fields.log === true && 'log scale',
    typeof fields.step === 'number' && `steps of ${fields.step}`,
    typeof fields.min === 'number' && `at least ${fields.min}`,
    typeof fields.max === 'number' && `at most ${fields.max}`,
    typeof fields.unit === 'string' && `in ${fields.unit}`,
    fields.default !== undefined && `default ${JSON.stringify(fields.default)}`,
    conditions && `depends on ${conditions}`,
    typeof fields.description === 'string' && fields.description,
  ].filter(Boolean);

  return (
    <div className="stack tight form-item" role="group" aria-label={`Parameter ${name}`}>
      <div className={editor?.isWide ? 'parameter-row with-line' : 'parameter-row'}>
        <KeyField
          label="Name"
          path={path}
          name={name}
          taken={names}
          error={ownError}
          onRename={rename}
          onPending={setRenaming}
        />
        <Select label="Type" value={type} options={TYPE_LABELS} error={typeError} onChange={retype} />
        <div className="parameter-values">{show(editor?.fields)}</div>
        <div className="row-tools">
          <button
            className="button quiet"
            aria-label={`More about ${name}`}
            title={Object.values({ ...editor?.more, ...COMMON_FIELDS })
              .map(({ label }) => label)
              .join(', ')}
            aria-expanded={open}
            onClick={() => setExpanded(!open)}
          >
            <SlidersHorizontal />
          </button>
          <RemoveButton what={name} onClick={remove} />
        </div>
      </div>
      <RenameWarning name={name} isPending={isRenaming} />
      {editor?.Body && <editor.Body path={path} companions={companions} />}
      {!open && extras.length > 0 && <p className="faint extras">{extras.join(' · ')}</p>}
      {open && (
        <div className="fields parameter-more" onFocus={() => setExpanded(true)}>
          {show({ ...COMMON_FIELDS, ...editor?.more })}
          {hasKey(type, 'log') && (
            <Check
              label="Search on a log scale"
              checked={fields.log === true}
              onChange={(log) => edit({ path: [...path, 'log'], value: log || undefined })}
            />
          )}
        </div>
      )}
    </div>
  );
}
