import { Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '../../../base/wording';
import type { Table } from '../../../formats/table/table';
import { Disclosure } from '../../controls/Disclosure';
import { FileButton } from '../../controls/FileButton';
import { useTask } from '../../controls/hooks/use-task';
import { TABLE_FILES } from '../../import/source';
import { useAnyGiven, useField } from '../../problem/form/context';
import { Section, ValueField } from '../../problem/form/parts';
import { ColumnSelect } from './ColumnSelect';
import { Preview } from './Preview';
import { attachData } from './attach';

interface Props {
  /** The draft's id. */
  readonly id: string;
  readonly name: string | undefined;
  readonly table: Table | undefined;
}

export function DataSection({ id, name, table }: Props): ReactNode {
  const { fields, error } = useField(['dataset']);
  const { error: idError } = useField(['dataset', 'id']);
  const isSampled = useAnyGiven([
    ['dataset', 'limit'],
    ['dataset', 'split'],
  ]);
  const attaching = useTask();
  const choose = (files: File[]): void =>
    attaching.start(async () => {
      for (const file of files) await attachData(id, file);
    });
  const empty = name === undefined && fields.rows === undefined;
  const button = (
    <FileButton
      small={!empty}
      label={empty ? 'Choose a file' : 'Choose another'}
      accept={TABLE_FILES}
      onFiles={choose}
      icon={Upload}
    />
  );
  return (
    <Section
      title="Data"
      hint={
        name && table
          ? `${name}, ${counted(table.rows.length, 'row')}`
          : 'Examples of inputs, each with its right answer. Sixty or more work best.'
      }
      error={attaching.error ?? (empty || table ? null : error)}
      action={!empty && button}
    >
      {empty ? (
        <div className="drop-zone">
          <p className="soft">
            Drop a CSV or JSONL file here. Its rows go only to the models that you connect.
          </p>
          {button}
        </div>
      ) : (
        <>
          {table && (
            <Preview columns={table.columns} rows={table.rows.slice(0, 3).map(({ cells }) => cells)} />
          )}
          <Disclosure summary="Which rows are used" needed={isSampled || idError !== null}>
            <div className="fields thirds">
              <ColumnSelect
                path={['dataset', 'id']}
                label="Id column"
                columns={table?.columns ?? []}
                none="The row's position"
              />
              <ValueField path={['dataset', 'limit']} as="number" label="Rows to use" placeholder="all" />
              <ValueField
                path={['dataset', 'split']}
                as="mapping"
                label="Split"
                placeholder="train: 0.4, test: 0.3"
              />
            </div>
          </Disclosure>
          <Disclosure summary="How the file is read" needed={!table && name !== undefined}>
            <div className="fields thirds">
              <ValueField path={['dataset', 'separator']} label="Separator" placeholder="Detect" />
              <ValueField path={['dataset', 'decimal']} label="Decimal mark" placeholder="Detect" />
              <ValueField
                path={['dataset', 'headerLine']}
                as="number"
                label="Line of the header"
                placeholder="Detect"
              />
              <ValueField path={['dataset', 'encoding']} label="Encoding" placeholder="Detect" />
            </div>
          </Disclosure>
        </>
      )}
    </Section>
  );
}
