import { ChartScatter } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { z } from 'zod';
import { asText, mapValues, own } from '../../base/json';
import { counted, shorten } from '../../base/wording';
import { problemText } from '../../formats/documents/edit';
import { attemptTable } from '../../formats/table/table';
import { withOwnProblem, type ImportedTrials } from '../../formats/trials/convert';
import type { ColumnRole, Sheet } from '../../formats/trials/sheet';
import { domainOf } from '../../problem/parameters/table';
import { describeRequirements } from '../../problem/requirements';
import { settingsToExplore } from '../../run/settings/settings';
import { goTo } from '../app/route';
import { Button } from '../controls/Button';
import { Field, Select } from '../controls/Field';
import { Notice } from '../controls/Notice';
import { formatNumber } from '../controls/format';
import { useTask } from '../controls/hooks/use-task';
import { faultInNumber, typedNumber } from '../controls/text/typed-number';
import { TEXTS } from '../drafts/schemas';
import { useDraft } from '../drafts/use-draft';
import { openDraft } from '../problem/draft';
import { storeTrials } from '../session/commands';
import { ReadingOptions } from './ReadingOptions';
import { StudyPicker } from './StudyPicker';
import { sheetOf } from './past-trials';
import { changeImportSource as change, IMPORT, replaceImportSource, type TableSource } from './source';

const ROLES: Readonly<Record<Exclude<ColumnRole, 'objective'>, string>> = {
  parameter: 'Parameter',
  min: 'Minimise',
  max: 'Maximise',
  target: 'Hit a target',
  metric: 'Show only',
  failure: 'Marks failures',
  feedback: 'Feedback',
  ignore: 'Leave out',
};

const CHOSEN = z.array(z.tuple([z.string(), z.enum(Object.keys(ROLES) as ColumnRole[])]));

/** Lets the user correct the guessed role of each column, and shows the trials that would be imported. */
export function Columns({ source }: { source: TableSource }): ReactNode {
  const { value: sheet, error: unreadable } = sheetOf(source);
  const [choices, setChoices] = useDraft(IMPORT, 'roles', CHOSEN);
  const chosen = useMemo(() => new Map(choices), [choices]);
  const [typedTargets, setTypedTargets] = useDraft(IMPORT, 'targets', TEXTS);
  const roles = useMemo(
    () => sheet?.table.columns.map((name, index) => chosen.get(name) ?? sheet.roles[index] ?? 'ignore') ?? [],
    [sheet, chosen],
  );
  const { value: imported, error } = useMemo(
    () =>
      sheet
        ? attemptTable(() =>
            withOwnProblem(
              withTargets(sheet, typedTargets),
              roles,
              source.source.replace(/\.\w+$/, ''),
              source.options,
            ),
          )
        : { value: undefined, error: unreadable },
    [sheet, roles, source, typedTargets, unreadable],
  );
  const choose = (name: string, role: ColumnRole): void => {
    setChoices([...new Map(chosen).set(name, role)]);
    // What was answered about a column in one role means nothing in another.
    const without = <Answer,>(answers: Readonly<Record<string, Answer>> = {}): Record<string, Answer> =>
      Object.fromEntries(Object.entries(answers).filter(([column]) => column !== name));
    const { readAs, failedIf } = source.options;
    if (Object.hasOwn({ ...readAs, ...failedIf }, name))
      change({
        ...source,
        options: { ...source.options, readAs: without(readAs), failedIf: without(failedIf) },
      });
  };
  const storing = useTask();
  const explore = ({ problem, trials }: ImportedTrials): void =>
    storing.start(async () => {
      const id = await storeTrials(problem, settingsToExplore(problem), { source: source.source, trials });
      goTo({ page: 'run', id });
      await replaceImportSource();
    });
  const setUp = ({ problem, trials }: ImportedTrials): void =>
    void openDraft({
      text: problemText(problem),
      name: problem.name,
      view: 'form',
      pastTrials: { source: source.source, trials },
    }).then(() => replaceImportSource());
  const failures = imported?.trials.filter(({ outcome }) => outcome.status === 'failed').length ?? 0;
  const stopped = imported?.trials.filter(({ outcome }) => outcome.status === 'stopped').length ?? 0;

  return (
    <div className={sheet ? 'problem-layout' : undefined}>
      <section className="card padded stack problem-side" aria-label="Import">
        <StudyPicker source={source} onChange={change} />
        {imported && (
          <div>
            <h2>
              {counted(imported.trials.length, 'trial')}
              {failures > 0 && `, of which ${failures.toLocaleString('en-US')} failed`}
            </h2>
            <p className="faint">
              {counted(Object.keys(imported.problem.parameters).length, 'parameter')} and{' '}
              {counted(imported.problem.objectives.length, 'objective')}
            </p>
            {stopped > 0 && (
              <p className="faint">{counted(stopped, 'trial')} stopped early, with no result</p>
            )}
            {imported.problem.requirements && (
              <p className="faint">Required: {describeRequirements(imported.problem.requirements)}</p>
            )}
          </div>
        )}
        <ReadingOptions
          options={source.options}
          error={error}
          notes={imported?.notes ?? sheet?.table.notes ?? []}
          questions={imported?.questions ?? sheet?.table.questions}
          onChange={(options) => change({ ...source, options })}
        />
        {storing.error && <Notice warm>{storing.error}</Notice>}
        {sheet && (
          <div className="stack tight">
            <Button
              variant="primary large"
              icon={ChartScatter}
              label={storing.busy ? 'Importing…' : 'Explore the trials'}
              disabled={!imported || storing.busy}
              onClick={() => imported && explore(imported)}
            />
            <Button
              label="Set up a run that starts from them"
              disabled={!imported || storing.busy}
              onClick={() => imported && setUp(imported)}
            />
          </div>
        )}
      </section>
      {sheet && (
        <section className="card padded stack tight" aria-label="Columns">
          <h2>What is each column?</h2>
          <p className="faint">
            {sheet.declared
              ? 'The file names its objectives.'
              : sheet.tool
                ? `${sheet.tool} does not say which results to optimise, so they are guessed from the names. Check them and their directions.`
                : 'These are guessed from the names. Check the objectives and their directions.'}
          </p>
          <ul className="columns">
            {sheet.table.columns.map((name, index) => {
              const [role, parameter] = [roles[index], own(imported?.problem.parameters ?? {}, name)];
              // A tool's own columns, such as the state, have been read already.
              if (sheet.bookkeeping?.[index]) return null;
              const required = sheet.requirements?.some((one) => one.name === name);
              return (
                <li key={name} className={role}>
                  <div>
                    <p className="column-name">{name}</p>
                    <p className="faint">
                      {parameter ? domainOf(parameter).describe(6) : samplesOf(sheet, index)}
                    </p>
                  </div>
                  <div className="column-role">
                    <Select
                      unseen
                      label={`Role of ${name}`}
                      value={role === 'objective' ? '' : (role ?? '')}
                      options={required ? { ...ROLES, metric: 'Required' } : ROLES}
                      error={role === 'objective' ? 'Which way is better?' : null}
                      onChange={(next) => choose(name, next)}
                    />
                    {role === 'target' && (
                      <Field
                        unseen
                        label={`Target of ${name}`}
                        placeholder="Target"
                        inputMode="decimal"
                        value={own(typedTargets ?? {}, name) ?? own(sheet.targets ?? {}, name) ?? ''}
                        error={faultInNumber(own(typedTargets ?? {}, name) ?? '')}
                        onChange={(text) => setTypedTargets({ ...typedTargets, [name]: text })}
                      />
                    )}
                  </div>
                </li>
              );
            })}
          </ul>
        </section>
      )}
    </div>
  );
}

/** A target that is typed replaces the file's, even while it is no number. */
function withTargets(sheet: Sheet, typed: Readonly<Record<string, string>> = {}): Sheet {
  const targets = mapValues({ ...sheet.targets, ...typed }, (target) =>
    typeof target === 'number' ? target : typedNumber(target),
  );
  return { ...sheet, targets };
}

function samplesOf({ table }: Sheet, index: number): string {
  const cells = table.rows.slice(0, 200).map((row) => row.cells[index] ?? null);
  const distinct = [...new Set(cells.filter((cell) => cell !== null).map(asText))].slice(0, 5);
  const brief = (cell: string): string =>
    /^-?\d+\.\d{6,}$/.test(cell) ? formatNumber(Number(cell)) : shorten(cell, 24);
  return distinct.length === 0 ? 'empty' : shorten(distinct.map(brief).join('  ·  '), 90);
}
