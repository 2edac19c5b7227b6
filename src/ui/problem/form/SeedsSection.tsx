import { useContext, type ReactNode } from 'react';
import { parseProblem } from '../../../problem/checking/parse';
import { withoutCode } from '../../../problem/code/files';
import { firstConfig } from '../../../problem/space';
import { FormContext, useField } from './context';
import { AddButton, MOST_ROWS, RemoveButton, Section, ValueField } from './parts';

export function SeedsSection(): ReactNode {
  const { raw } = useContext(FormContext);
  const { items, ownError, edit } = useField(['seeds']);
  const add = (): void => {
    const { problem } = parseProblem(raw);
    edit({
      path: ['seeds', items.length],
      value: problem ? withoutCode(problem.parameters, firstConfig(problem)) : {},
    });
  };
  return (
    <Section
      title="Seeds"
      hint="Configs to measure first, such as the one that you use today."
      error={ownError}
    >
      {items.slice(0, MOST_ROWS).map((_, index) => (
        <div key={index} className="list-row">
          <ValueField
            path={['seeds', index]}
            label={`Seed ${index + 1}`}
            as="mapping"
            empty={{}}
            placeholder="batch: 8, memory: 0.9"
            unseen
            code
          />
          <RemoveButton
            what={`seed ${index + 1}`}
            onClick={() => edit({ path: ['seeds', index], value: undefined })}
          />
        </div>
      ))}
      {items.length > MOST_ROWS ? (
        <p className="faint">{items.length - MOST_ROWS} more are in the text.</p>
      ) : (
        <AddButton label="Add a seed" onClick={add} />
      )}
    </Section>
  );
}
