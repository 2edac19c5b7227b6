import type { ReactNode } from 'react';
import type { TableError } from '../../formats/table/table';
import type { SheetOptions } from '../../formats/trials/read';
import { Field, Select } from '../controls/Field';
import { Notice } from '../controls/Notice';

const SEPARATORS = { '': 'Detect', ',': 'Comma', ';': 'Semicolon', '\t': 'Tab', '|': 'Bar', ' ': 'Space' };
const DECIMALS = { '': 'Detect', '.': 'Point: 1.5', ',': 'Comma: 1,5' };
const ENCODINGS = {
  '': 'Detect',
  'utf-8': 'UTF-8',
  'windows-1252': 'Western European',
  'windows-1250': 'Central European',
  'windows-1251': 'Cyrillic',
  shift_jis: 'Japanese',
  gb18030: 'Chinese, simplified',
  big5: 'Chinese, traditional',
  'euc-kr': 'Korean',
};

type Choices = Record<string, string>;

interface Props {
  readonly options: SheetOptions;
  readonly error: TableError | undefined;
  readonly notes: readonly string[];
  readonly onChange: (options: SheetOptions) => void;
}

/** What the reader refused, skipped or assumed, and the controls that overrule it. */
export function ReadingOptions({ options, error, notes, onChange }: Props): ReactNode {
  const select = (name: 'separator' | 'decimal' | 'encoding', label: string, choices: Choices): ReactNode => (
    <Select
      label={label}
      value={options[name] ?? ''}
      options={choices}
      onChange={(value) => onChange({ ...options, [name]: value || undefined })}
    />
  );
  const overruled = Object.values(options).some((value) => value !== undefined);
  return (
    <>
      {error && <Notice warm>{error.message}</Notice>}
      {notes.length > 0 && (
        <Notice>
          <ul className="notes">
            {notes.slice(0, 12).map((note) => (
              <li key={note}>{note}</li>
            ))}
          </ul>
        </Notice>
      )}
      <details open={error?.option !== undefined || overruled || undefined}>
        <summary>How the file is read</summary>
        <div className="fields">
          {select('separator', 'Separator', SEPARATORS)}
          {select('decimal', 'Decimal mark', DECIMALS)}
          <Field
            label="Line of the header"
            inputMode="numeric"
            placeholder="Detect; 0 for none"
            value={options.headerLine ?? ''}
            onChange={(text) =>
              onChange({ ...options, headerLine: /^\d+$/.test(text) ? Number(text) : undefined })
            }
          />
          {select('encoding', 'Encoding', ENCODINGS)}
        </div>
      </details>
    </>
  );
}
