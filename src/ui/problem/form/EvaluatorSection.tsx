import { useContext, type ReactNode } from 'react';
import { isRecord } from '../../../base/json';
import type { EvaluatorField } from '../../../problem/evaluators/definition';
import {
  DEFAULT_TIMEOUT,
  definitionOf,
  kindsIn,
  OFFERED_KINDS,
  type EvaluatorKind,
} from '../../../problem/evaluators/kinds';
import { Disclosure } from '../../controls/Disclosure';
import { Check, Select } from '../../controls/Field';
import { Segmented } from '../../controls/Segmented';
import { CodeEditor } from '../../controls/text/CodeEditor';
import type { CodeLanguage } from '../../controls/text/CodeMirror';
import { hasSampleEvaluator } from '../assist/replace';
import { companionAt } from '../companions';
import type { ProblemDraft } from '../draft';
import { TemplateFields } from './TemplateFields';
import { FormContext, useAnyGiven, useField } from './context';
import { Section, ValueField } from './parts';
import { OldNames } from './renaming/OldNames';
import { useSetAside } from './use-set-aside';

type Companions = Pick<ProblemDraft, 'companions'>;

const LABELS = Object.fromEntries(
  OFFERED_KINDS.map((kind) => [kind, definitionOf(kind).form.label]),
) as Record<EvaluatorKind, string>;

interface Props extends Companions {
  /** The problem may have `steps` of an evaluation and be `simulated`. A prompt problem has neither. */
  readonly offersProblemKeys?: boolean;
}

export function EvaluatorSection({ companions, offersProblemKeys }: Props): ReactNode {
  const { fields, ownError, edit } = useField(['evaluator']);
  const parameters = Object.keys(useField(['parameters']).fields);
  const objectives = useField(['objectives']).items.map((item) => String(isRecord(item) ? item.name : ''));
  const simulated = useField(['simulated']);
  const [kind] = kindsIn(fields);
  const { form, costly = true } = kind ? definitionOf(kind) : {};
  const [earlier, setAside] = useSetAside('evaluator');

  const choose = (next: EvaluatorKind): void => {
    if (kind) setAside({ ...earlier, [kind]: { evaluator: fields, simulated: simulated.value } });
    const before = isRecord(earlier[next]) ? earlier[next] : {};
    edit(
      {
        path: ['evaluator'],
        value: before.evaluator ?? definitionOf(next).form.starter(parameters, objectives),
      },
      { path: ['simulated'], value: before.simulated },
    );
  };

  return (
    <Section title="Evaluator" hint="How a config is measured." error={ownError}>
      <div className="field kinds">
        <Segmented
          label="Kind of evaluator"
          value={kind ?? ('' as EvaluatorKind)}
          options={LABELS}
          onChange={choose}
        />
        {form && <p className="faint">{form.help}</p>}
      </div>
      <OldNames within={['evaluator']} />
      {form?.fields.map((field) => (
        <OwnField key={`${kind} ${field.name}`} field={field} companions={companions} />
      ))}
      {!costly && offersProblemKeys && (
        <Check
          label="This only simulates a system"
          checked={simulated.value === true}
          onChange={(on) => simulated.set(on || undefined)}
        />
      )}
      <MoreFields {...{ kind, companions, offersProblemKeys }} />
    </Section>
  );
}

/** The keys that few problems need. */
function MoreFields({
  kind,
  companions,
  offersProblemKeys,
}: { kind: EvaluatorKind | undefined } & Props): ReactNode {
  const { form, schema, defaultTimeout = DEFAULT_TIMEOUT } = kind ? definitionOf(kind) : {};
  const ownFields = form?.more ?? [];
  const commonFields = [
    { name: 'repeats', label: 'Measurements of each', placeholder: '1', hint: 'Each is an evaluation' },
    { name: 'timeout', label: 'Time limit (s)', placeholder: String(defaultTimeout) },
    { name: 'concurrency', label: 'Most at once', placeholder: 'any', hint: '1, if it times things' },
  ].filter(({ name }) => !schema || name in schema.shape);
  const keys = [...ownFields, ...commonFields].map(({ name }) => name);
  const isGiven = useAnyGiven([...[...keys, 'noisy'].map((key) => ['evaluator', key]), ['steps']]);
  return (
    <Disclosure summary="More about the evaluator" needed={isGiven}>
      <div className="fields thirds">
        {ownFields.map((field) => (
          <OwnField key={`${kind} ${field.name}`} field={field} companions={companions} />
        ))}
        {commonFields.map(({ name, ...field }) => (
          <ValueField key={name} {...field} path={['evaluator', name]} as="number" />
        ))}
        <NoisyField />
        {offersProblemKeys && (
          <ValueField
            path={['steps']}
            label="Steps"
            as="number"
            placeholder="none"
            hint="Such as epochs, after which it can be stopped early"
          />
        )}
      </div>
    </Disclosure>
  );
}

const NOISY_LABELS = { unknown: 'Find out', yes: 'Yes', no: 'No' };
const NOISY_VALUES = { unknown: undefined, yes: true, no: false };

function NoisyField(): ReactNode {
  const { value, error, set } = useField(['evaluator', 'noisy']);
  return (
    <Select
      label="Are the results noisy?"
      value={value === undefined ? 'unknown' : value === true ? 'yes' : value === false ? 'no' : ''}
      options={NOISY_LABELS}
      error={error}
      onChange={(answer) => set(NOISY_VALUES[answer])}
    />
  );
}

/** The field for one of the keys that only this kind of evaluator has. */
function OwnField({ field, companions }: { field: EvaluatorField } & Companions): ReactNode {
  const { name, as, ...rest } = field;
  if (as === 'templates') return <TemplateFields {...field} />;
  if (as === 'javascript' || as === 'python')
    return <SourceField label={field.label} language={as} companions={companions} />;
  return <ValueField {...rest} path={['evaluator', name]} as={as} code />;
}

function SourceField({
  label,
  language,
  companions,
}: { label: string; language: CodeLanguage } & Companions): ReactNode {
  const source = useField(['evaluator', 'source']);
  const file = useField(['evaluator', 'file']);
  const fromFile = typeof file.value === 'string' ? companionAt(companions, file.value) : undefined;
  const error = file.error ?? source.error;
  // Code that is edited here no longer comes from its file, whose name may be all that gave its language.
  const detach = [
    { path: ['evaluator', 'file'], value: undefined },
    { path: ['evaluator', 'language'], value: language },
  ];
  // Code that is written over a new problem's sample is the person's own, and not known to be a simulation.
  const unmark = hasSampleEvaluator(useContext(FormContext).raw)
    ? [{ path: ['simulated'], value: undefined }]
    : [];
  return (
    <div className="field">
      <CodeEditor
        className="evaluator-source"
        label={label}
        language={language}
        value={typeof source.value === 'string' ? source.value : (fromFile ?? '')}
        onChange={(value) =>
          source.edit(
            { path: ['evaluator', 'source'], value },
            ...(file.value === undefined ? [] : detach),
            ...unmark,
          )
        }
      />
      {error && <p className="field-error">{error}</p>}
    </div>
  );
}
