import { useRef, type ReactNode } from 'react';
import { isRecord } from '../../../base/json';
import { kindsIn, type EvaluatorKind } from '../../../problem/evaluator';
import { CodeEditor } from '../../controls/CodeEditor';
import { Check } from '../../controls/Field';
import { Segmented } from '../../controls/Segmented';
import { companionAt } from '../companions';
import type { ProblemDraft } from '../draft';
import { CommandFields } from './CommandFields';
import { usePlace } from './context';
import { Section, ValueField } from './parts';
import { starterFor } from './starters';

const KINDS: Readonly<Record<EvaluatorKind, string>> = {
  javascript: 'JavaScript',
  python: 'Python',
  command: 'Command',
  url: 'URL',
  manual: 'By hand',
};

const HOW: Readonly<Record<EvaluatorKind, string>> = {
  javascript: 'Runs in a sandbox in this tab. Return the objectives, or throw to fail the candidate.',
  python:
    'Runs in this tab, with the standard library and no network. For packages such as NumPy, use a command.',
  command:
    'Runs on your machine, in a copy of the directory. It reads the config as JSON on standard input, and prints the objectives as one line of JSON.',
  url: 'Each config is posted as {"config": …}. Answer 200 with the objectives, or 422 with {"error": …} to fail the candidate.',
  manual: 'Candidates wait in a table until you type or paste their results, for as long as that takes.',
};

export function EvaluatorSection({ companions }: Pick<ProblemDraft, 'companions'>): ReactNode {
  const { fields, ownError, edit } = usePlace(['evaluator']);
  const parameters = Object.keys(usePlace(['parameters']).fields);
  const objectives = usePlace(['objectives']).items.map((item) => String(isRecord(item) ? item.name : ''));
  const simulated = usePlace(['simulated']);
  const isPython =
    /^py/i.test(String(fields.language)) ||
    (fields.language === undefined && /\.py$/i.test(String(fields.file)));
  const kind = isPython ? 'python' : kindsIn(fields)[0];
  const putAside = useRef<Partial<Record<EvaluatorKind, object>>>({});

  const choose = (next: EvaluatorKind): void => {
    if (kind) putAside.current[kind] = fields;
    const value = putAside.current[next] ?? starterFor(next, parameters, objectives);
    edit({ path: ['evaluator'], value }, { path: ['simulated'], value: undefined });
  };
  const coded = kind === 'javascript' || kind === 'python';

  return (
    <Section title="Evaluator" hint="How a config is measured." error={ownError}>
      <div className="field kinds">
        <Segmented
          label="Kind of evaluator"
          value={kind ?? ('' as EvaluatorKind)}
          options={KINDS}
          onChange={choose}
        />
        {kind && <p className="faint">{HOW[kind]}</p>}
      </div>
      {coded && <Source language={kind} companions={companions} />}
      {kind === 'url' && <ValueField path={['evaluator', 'url']} label="Address" empty="" code />}
      {kind === 'command' && <CommandFields />}
      <div className="fields thirds">
        <ValueField
          path={['evaluator', 'repeats']}
          label="Measurements of each"
          as="number"
          placeholder="1"
          hint="More, if results are noisy"
        />
        {kind !== 'manual' && (
          <>
            <ValueField
              path={['evaluator', 'timeout']}
              label="Time limit (s)"
              as="number"
              placeholder={coded ? '10' : '3600'}
            />
            <ValueField
              path={['evaluator', 'concurrency']}
              label="Most at once"
              as="number"
              placeholder="any"
              hint="1, if it times things"
            />
          </>
        )}
      </div>
      {coded && (
        <Check
          label="This only simulates a system"
          checked={simulated.value === true}
          onChange={(on) => simulated.set(on || undefined)}
        />
      )}
    </Section>
  );
}

function Source({
  language,
  companions,
}: { language: 'javascript' | 'python' } & Pick<ProblemDraft, 'companions'>): ReactNode {
  const source = usePlace(['evaluator', 'source']);
  const file = usePlace(['evaluator', 'file']);
  const fromFile = typeof file.value === 'string' ? companionAt(companions, file.value) : undefined;
  const error = file.error ?? source.error;
  return (
    <div className="field">
      <CodeEditor
        className="evaluator-source"
        label="The evaluator's code"
        language={language}
        value={typeof source.value === 'string' ? source.value : (fromFile ?? '')}
        onChange={(value) =>
          source.edit(
            { path: ['evaluator', 'source'], value },
            ...(file.value === undefined
              ? []
              : [
                  { path: ['evaluator', 'file'], value: undefined },
                  { path: ['evaluator', 'language'], value: language },
                ]),
          )
        }
      />
      {error && <p className="field-error">{error}</p>}
    </div>
  );
}
