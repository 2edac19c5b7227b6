import type { ReactNode } from 'react';
import { isRecord } from '../../../base/json';
import { placeholdersIn } from '../../../problem/template';
import { EXAMPLES } from '../../../searches/prompt/problem/problem';
import { Check } from '../../controls/Field';
import { useField } from '../../problem/form/context';
import { Section, TextField, ValueField } from '../../problem/form/parts';
import { useSetAside } from '../../problem/form/use-set-aside';

const PLACEHOLDER = /\s*\{\{\s*examples\s*\}\}/g;

const withoutExamples = (text: string): string => text.replace(PLACEHOLDER, '').trim();

export function ExamplesSection(): ReactNode {
  const { value, ownError, edit } = useField(['examples']);
  const messages = useField(['steps']).items.flatMap((step, index) =>
    ['system', 'user'].flatMap((key) => {
      const text = isRecord(step) ? step[key] : undefined;
      return typeof text === 'string' ? { path: ['steps', index, key], text } : [];
    }),
  );
  const using = messages.filter(({ text }) => placeholdersIn(text).includes(EXAMPLES));
  const [earlier, setAside] = useSetAside('examples');

  /** The examples go at the end of the last system message, or else at the start of the last user message. */
  const turnOn = (): void => {
    const system = messages.findLast(({ path }) => path[2] === 'system');
    const { path, text = '' } = system ?? messages.at(-1) ?? {};
    const placed = system ? `${text}\n\n{{examples}}` : `{{examples}}\n\n${text}`;
    // A message that has not been edited since gets the examples back where they stood.
    const restored = messages.flatMap((message) => {
      const before = earlier[message.path.join()];
      return typeof before === 'string' && withoutExamples(before) === message.text
        ? { path: message.path, value: before }
        : [];
    });
    edit(
      { path: ['examples'], value: earlier.examples ?? { max: 4 } },
      ...(restored.length > 0 ? restored : path && using.length === 0 ? [{ path, value: placed }] : []),
    );
  };
  const turnOff = (): void => {
    setAside({ examples: value, ...Object.fromEntries(using.map(({ path, text }) => [path.join(), text])) });
    edit(
      { path: ['examples'], value: undefined },
      ...using.map(({ path, text }) => ({ path, value: withoutExamples(text) })),
    );
  };
  const isOn = value !== undefined && value !== null;
  return (
    <Section
      title="Few-shot examples"
      hint="Training rows that the model is shown with their answers. Validation and test rows are never used."
      error={ownError}
    >
      <Check
        label="Let the search pick examples"
        checked={isOn}
        onChange={(on) => (on ? turnOn() : turnOff())}
      />
      {isOn && !isRecord(value) && (
        <ValueField path={['examples']} as="number" label="Most examples" empty={{}} />
      )}
      {isRecord(value) && (
        <>
          <div className="fields">
            <ValueField path={['examples', 'max']} as="number" label="Most examples" placeholder="4" />
            <ValueField path={['examples', 'heading']} label="Heading above them" placeholder="none" />
          </div>
          <TextField
            code
            path={['examples', 'template']}
            label="How one example is written"
            placeholder="A line for each input column, and one for the answer"
            hint="{{name}} takes a column."
          />
        </>
      )}
    </Section>
  );
}
