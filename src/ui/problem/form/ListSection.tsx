import { useContext, type ReactNode } from 'react';
import { parseProblem } from '../../../problem/checking/parse';
import { firstConfig } from '../../../problem/space';
import { FormContext, useField } from './context';
import { AddButton, RemoveButton, Section, ValueField } from './parts';

const LISTS = {
  constraints: {
    title: 'Constraints',
    noun: 'constraint',
    as: 'text',
    empty: '',
    placeholder: 'batch * memory <= 128',
    hint: 'Conditions in JavaScript. A config that breaks one is never measured.',
  },
  seeds: {
    title: 'Seeds',
    noun: 'seed',
    as: 'mapping',
    empty: {},
    placeholder: 'batch: 8, memory: 0.9',
    hint: 'Configs to measure first, such as the one that you use today.',
  },
} as const;

const MOST_SHOWN = 50;

export function ListSection({ name }: { name: keyof typeof LISTS }): ReactNode {
  const { raw } = useContext(FormContext);
  const { items, ownError, edit } = useField([name]);
  const { title, hint, noun, ...field } = LISTS[name];
  const add = (): void => {
    const { problem } = name === 'seeds' ? parseProblem(raw) : { problem: null };
    edit({ path: [name, items.length], value: problem ? firstConfig(problem) : field.empty });
  };
  return (
    <Section title={title} hint={hint} error={ownError}>
      {items.slice(0, MOST_SHOWN).map((_, index) => (
        <div key={index} className="list-row">
          <ValueField
            path={[name, index]}
            label={`${title.slice(0, -1)} ${index + 1}`}
            unseen
            code
            {...field}
          />
          <RemoveButton
            what={`${noun} ${index + 1}`}
            onClick={() => edit({ path: [name, index], value: undefined })}
          />
        </div>
      ))}
      {items.length > MOST_SHOWN ? (
        <p className="faint">{items.length - MOST_SHOWN} more are in the text.</p>
      ) : (
        <AddButton label={`Add a ${noun}`} onClick={add} />
      )}
    </Section>
  );
}
