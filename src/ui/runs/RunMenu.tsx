import { Copy, Ellipsis, FileDown, Pencil, Trash2 } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import { useState, type ReactNode } from 'react';
import type { RunRecord } from '../../storage/database';
import { deleteRun, renameRun } from '../../storage/runs';
import { afterEarlierOrders } from '../../storage/tabs';
import { inWorker } from '../../worker/spawn-engine';
import { Button } from '../controls/Button';
import { Field } from '../controls/Field';
import { Form } from '../controls/Form';
import { Modal } from '../controls/Modal';
import { TEXT } from '../drafts/schemas';
import { useDraft } from '../drafts/use-draft';
import { attempt } from './store';

export function RunMenu({ run, onCopy }: { run: RunRecord; onCopy?: (id: string) => void }): ReactNode {
  const { id, name } = run;
  const [renaming, setRenaming] = useState(false);
  const downloadLog = async (): Promise<void> => (await import('../export/log')).downloadLog(id, name);
  const duplicate = (): Promise<string> => inWorker((api) => api.duplicate(id));
  const items = [
    { label: 'Rename', Icon: Pencil, onSelect: () => setRenaming(true) },
    { label: 'Duplicate', Icon: Copy, onSelect: () => attempt(duplicate().then(onCopy)) },
    { label: 'Download the log', Icon: FileDown, onSelect: () => attempt(downloadLog()) },
    {
      label: 'Move to the bin',
      Icon: Trash2,
      onSelect: () => attempt(afterEarlierOrders(id, () => deleteRun(id))),
    },
  ];
  return (
    <>
      <DropdownMenu.Root modal={false}>
        <DropdownMenu.Trigger className="button quiet" aria-label={`Actions for ${name}`}>
          <Ellipsis />
        </DropdownMenu.Trigger>
        <DropdownMenu.Portal>
          <DropdownMenu.Content className="card menu" align="end" sideOffset={4} collisionPadding={8}>
            {items.map(({ label, Icon, onSelect }) => (
              <DropdownMenu.Item key={label} onSelect={onSelect}>
                <Icon />
                {label}
              </DropdownMenu.Item>
            ))}
          </DropdownMenu.Content>
        </DropdownMenu.Portal>
      </DropdownMenu.Root>
      {renaming && <RenameDialog run={run} onClose={() => setRenaming(false)} />}
    </>
  );
}

function RenameDialog({ run, onClose }: { run: RunRecord; onClose: () => void }): ReactNode {
  const [typed, setName, discardUsed] = useDraft(run.id, 'name', TEXT);
  const name = typed ?? run.name;
  const submit = (): void => {
    attempt(renameRun(run.id, name.trim()).then(discardUsed));
    onClose();
  };
  return (
    <Modal
      title="Rename the run"
      description="The name is for your list of runs. The problem keeps its own."
      onDiscard={name !== run.name && (() => setName(undefined))}
      onClose={onClose}
    >
      <Form className="stack" onSubmit={submit}>
        <Field
          label="Name"
          autoFocus
          maxLength={200}
          value={name}
          onChange={setName}
          onFocus={({ target }) => target.select()}
        />
        <Button variant="primary" label="Rename" disabled={name.trim() === ''} />
      </Form>
    </Modal>
  );
}
