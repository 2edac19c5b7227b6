import { Blend } from 'lucide-react';
import { useContext, useMemo, useState, type ReactNode } from 'react';
import type { Parameters } from '../../../../problem/schema';
import { Button } from '../../../controls/Button';
import { FormContext, useField } from '../context';
import { AddButton, MOST_ROWS, RemoveButton, Section, ValueField } from '../parts';
import { OldNames } from '../renaming/OldNames';
import { MixtureFields } from './MixtureFields';
import { constraintFor, likelyMixture, mixtureIn, numericParameters } from './mixture';

export function ConstraintsSection(): ReactNode {
  const { raw } = useContext(FormContext);
  const { items, ownError, edit } = useField(['constraints']);
  const parameters = useMemo(() => numericParameters(raw), [raw]);
  const canMix = Object.keys(parameters).length > 1;
  const add = (value: string): void => edit({ path: ['constraints', items.length], value });
  return (
    <Section
      title="Constraints"
      hint="Conditions in JavaScript. A config that breaks one is never measured."
      error={ownError}
    >
      {items.slice(0, MOST_ROWS).map((_, index) => (
        // A row remembers how it is shown, which must not pass to its neighbour when one is removed.
        <ConstraintRow key={`${index} of ${items.length}`} index={index} parameters={parameters} />
      ))}
      {items.length > MOST_ROWS ? (
        <p className="faint">{items.length - MOST_ROWS} more are in the text.</p>
      ) : (
        <div className="row">
          <AddButton label="Add a constraint" onClick={() => add('')} />
          <Button
            variant="small"
            icon={Blend}
            label="Add a mixture"
            title={
              canMix ? 'Parameters that add up to a total' : 'A mixture needs two parameters that are numbers'
            }
            disabled={!canMix}
            onClick={() => add(constraintFor(likelyMixture(parameters), parameters))}
          />
        </div>
      )}
    </Section>
  );
}

function ConstraintRow({ index, parameters }: { index: number; parameters: Parameters }): ReactNode {
  const path = ['constraints', index];
  const { value, error, set } = useField(path);
  // The row keeps its shape while a person works in it, whatever the text has become.
  const [chosen, setChosen] = useState<'text' | 'mixture' | null>(null);
  const mixture = typeof value === 'string' ? mixtureIn(value, parameters) : null;
  const isSum = mixture !== null && mixture.parts.length > 1;
  const showsMixture = mixture && (chosen ? chosen === 'mixture' : isSum);
  return (
    <div className="stack tight">
      <div className="list-row">
        {showsMixture ? (
          <div
            className="stack tight mixture"
            role="group"
            aria-label={`Mixture ${index + 1}`}
            onFocus={() => setChosen('mixture')}
          >
            <MixtureFields
              mixture={mixture}
              names={Object.keys(parameters)}
              onChange={(next) => set(constraintFor(next, parameters))}
            />
            <p className="faint prose">
              <code>{String(value)}</code>{' '}
              <button className="link" onClick={() => setChosen('text')}>
                Edit as text
              </button>
            </p>
            {error && <p className="field-error">{error}</p>}
          </div>
        ) : (
          <div className="stack tight" onFocus={() => setChosen('text')}>
            <ValueField
              path={path}
              label={`Constraint ${index + 1}`}
              unseen
              code
              empty=""
              placeholder="batch * memory <= 128"
            />
            {isSum && (
              <p>
                <button className="link" onClick={() => setChosen('mixture')}>
                  Edit as a mixture
                </button>
              </p>
            )}
          </div>
        )}
        <RemoveButton what={`constraint ${index + 1}`} onClick={() => set(undefined)} />
      </div>
      <OldNames within={path} />
    </div>
  );
}
