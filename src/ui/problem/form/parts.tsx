import { Plus, X } from 'lucide-react';
import {
  useContext,
  useEffect,
  useEffectEvent,
  useId,
  useState,
  type MouseEvent,
  type ReactNode,
} from 'react';
import { flushSync } from 'react-dom';
import type { Path } from '../../../problem/checking/faults';
import { Button } from '../../controls/Button';
import { Field } from '../../controls/Field';
import { doubtAbout } from '../../controls/text/typed-number';
import { TEXT } from '../../drafts/schemas';
import { useDraft } from '../../drafts/use-draft';
import { CODECS } from './codecs';
import { FormContext, useField } from './context';

/** A longer list is edited in the text. */
export const MOST_ROWS = 50;

export interface ValueProps {
  readonly path: Path;
  readonly label: string;
  readonly as?: keyof typeof CODECS;
  readonly hint?: string;
  readonly placeholder?: string;
  readonly unseen?: boolean;
  readonly code?: boolean;
  /** What an empty field stands for. Without it, the key is removed. */
  readonly empty?: unknown;
}

/** A field for one value of the problem, with what is wrong with it. */
export function ValueField({ path, as = 'text', code, empty, ...rest }: ValueProps): ReactNode {
  const { value, error, set } = useField(path);
  // The typed text is shown until the field is left, so that unfinished input such as "0." or "a," survives.
  const [typed, setTyped] = useState<string | null>(null);
  const { show, read } = CODECS[as];
  return (
    <Field
      {...rest}
      className={code ? 'input code' : 'input'}
      value={typed ?? (value === undefined || value === null ? '' : show(value))}
      error={(as === 'number' && typeof value === 'string' ? doubtAbout(value) : null) ?? error}
      onChange={(text) => {
        setTyped(text);
        set(text.trim() === '' ? empty : read(text));
      }}
      onBlur={() => setTyped(null)}
    />
  );
}

/** A field for a text of several lines. */
export function TextField({
  path,
  label,
  placeholder,
  hint,
  code,
  rows = 3,
}: Omit<ValueProps, 'as' | 'empty' | 'unseen'> & { readonly rows?: number }): ReactNode {
  const id = useId();
  const { value, error, set } = useField(path);
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <textarea
        {...{ id, rows, placeholder }}
        className={code ? 'input code' : 'input'}
        aria-invalid={Boolean(error)}
        value={typeof value === 'string' ? value : ''}
        onChange={({ target }) => set(target.value)}
      />
      {(error ?? hint) && <p className={error ? 'field-error' : 'faint'}>{error ?? hint}</p>}
    </div>
  );
}

interface KeyProps {
  readonly path: Path;
  readonly label: string;
  readonly name: string;
  readonly taken: readonly string[];
  readonly error?: string | null;
  readonly onRename: (name: string) => void;
  /** Tells whether leaving the field now would rename the key. */
  readonly onPending?: (isPending: boolean) => void;
}

/** A field for a key of a mapping. It takes effect on Enter or when it is left, since other places are renamed with it. */
export function KeyField({ path, label, name, taken, error, onRename, onPending }: KeyProps): ReactNode {
  const [typed, setTyped] = useDraft(useContext(FormContext).id, `key.${path.join('.')}`, TEXT);
  const faultIn = (text: string): string | null =>
    text === '' ? 'Give a name.' : text !== name && taken.includes(text) ? 'This name is taken.' : null;
  const leave = (): void => {
    const wanted = typed?.trim() ?? name;
    setTyped(undefined);
    if (wanted !== name && !faultIn(wanted)) onRename(wanted);
    onPending?.(false);
  };
  // A reload leaves the field too. A name that can't be used stays as it was typed, with its error.
  const finishEarlier = useEffectEvent(() => typed !== undefined && !faultIn(typed.trim()) && leave());
  useEffect(() => void finishEarlier(), []);
  return (
    <Field
      label={label}
      className="input code"
      value={typed ?? name}
      error={(typed === undefined ? null : faultIn(typed.trim())) ?? error}
      onChange={(text) => {
        setTyped(text);
        onPending?.(text.trim() !== name && !faultIn(text.trim()));
      }}
      onKeyDown={({ key }) => key === 'Enter' && leave()}
      onBlur={leave}
    />
  );
}

interface SectionProps {
  readonly title: string;
  readonly hint: string;
  readonly error?: string | null;
  readonly action?: ReactNode;
  readonly children: ReactNode;
}

export function Section({ title, hint, error, action, children }: SectionProps): ReactNode {
  return (
    <section className="stack form-section" aria-label={title}>
      <div className="row apart">
        <div>
          <h2>{title}</h2>
          <p className="faint">{hint}</p>
        </div>
        {action}
      </div>
      {error && <p className="field-error">{error}</p>}
      {children}
    </section>
  );
}

/** Adds a row above itself. The row's first field takes the focus, with its text selected to be typed over. */
export function AddButton({ label, onClick }: { label: string; onClick: () => void }): ReactNode {
  const add = ({ currentTarget }: MouseEvent): void => {
    flushSync(onClick);
    const field = currentTarget.closest('.form-section > *')?.previousElementSibling?.querySelector('input');
    field?.focus();
    field?.select();
  };
  return <Button variant="small add" icon={Plus} label={label} onClick={add} />;
}

/** If it vanishes with its row, the focus goes to the section's button that adds one. */
export function RemoveButton({ what, onClick }: { what: string; onClick: () => void }): ReactNode {
  const remove = ({ currentTarget }: MouseEvent): void => {
    const section = currentTarget.closest('.form-section');
    flushSync(onClick);
    if (!currentTarget.isConnected)
      section?.querySelector<HTMLElement>('.add')?.focus({ preventScroll: true });
  };
  return (
    <button className="button quiet remove" aria-label={`Remove ${what}`} title="Remove" onClick={remove}>
      <X />
    </button>
  );
}
