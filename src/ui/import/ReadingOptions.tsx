import type { ReactNode } from 'react';
import type { Question } from '../../formats/table/questions';
import type { TableError } from '../../formats/table/table';
import type { SheetOptions } from '../../formats/trials/read';
import { Field, Select } from '../controls/Field';
import { Notice } from '../controls/Notice';
import { Notes } from '../controls/text/Notes';
import { Questions } from './Questions';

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

const MOST_NOTES = 30;

type Choices = Record<string, string>;

interface Props {
  readonly options: SheetOptions;
  readonly error: TableError | undefined;
  readonly notes: readonly string[];
  readonly questions?: readonly Question[];
  readonly onChange: (options: SheetOptions) => void;
}

/** What the reader refused, skipped, assumed or asks, and the controls that overrule it. */
export function ReadingOptions({ options, error, notes, questions = [], onChange }: Props): ReactNode {
  // Another layout may have other columns, so the answers about these are dropped.
  const reread = (changed: SheetOptions): void =>
    onChange({ ...options, readAs: undefined, failedIf: undefined, ...changed });
  const select = (name: 'separator' | 'decimal' | 'encoding', label: string, choices: Choices): ReactNode => (
    <Select
      label={label}
      value={options[name] ?? ''}
      options={choices}
      onChange={(value) => reread({ [name]: value || undefined })}
    />
  );
  const overruled = [options.separator, options.decimal, options.headerLine, options.encoding].some(
    (value) => value !== undefined,
  );
  return (
    <>
      {error && !error.question && <Notice warm>{error.message}</Notice>}
      <Questions
        questions={error?.question ? [error.question] : questions}
        answers={options}
        onChange={(answers) => onChange({ ...options, ...answers })}
      />
      <Notes notes={notes} most={MOST_NOTES} />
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
            onChange={(text) => reread({ headerLine: /^\d+$/.test(text) ? Number(text) : undefined })}
          />
          {select('encoding', 'Encoding', ENCODINGS)}
        </div>
      </details>
    </>
  );
}
