import { useContext, useMemo, type ReactNode } from 'react';
import { isRecord } from '../../../base/json';
import { LIMITS } from '../../../base/limits';
import { counted, listOf, messageOf, shorten } from '../../../base/wording';
import { CONFIG_KINDS } from '../../../config-files/table';
import {
  kindOf,
  looksTunable,
  parameterAround,
  READABLE_KINDS,
  readConfigFile,
  type ConfigFile,
  type KindHints,
} from '../../../formats/documents/config-file';
import { entriesWithoutSecrets, secretsIn } from '../../../formats/documents/config-secrets';
import { templateOf } from '../../../formats/documents/config-template';
import { splitWords } from '../../../formats/words';
import { EVALUATOR_KINDS } from '../../../problem/evaluators/kinds';
import { domainOf } from '../../../problem/parameters/table';
import { Check, Field } from '../../controls/Field';
import { FiguresTable } from '../../controls/figures/FiguresTable';
import { Modal } from '../../controls/Modal';
import { Notice } from '../../controls/Notice';
import { CodeEditor } from '../../controls/text/CodeEditor';
import { KindSelect } from '../../export/KindSelect';
import { FormContext } from '../form/context';
import { HIDDEN } from './hide-secrets';
import { hasSampleEvaluator, editsToReplace } from './replace';
import { usePastedConfig } from './use-pasted-config';

const MOST_SHOWN = 500;
const FIRST_LINE = { line: 1 };
const HEADER = ['Tune', 'Now', 'Guessed range'];

function read(text: string, hints: KindHints): { file?: ConfigFile; error?: string } {
  try {
    return text.trim() === '' ? {} : { file: readConfigFile(text, hints) };
  } catch (error) {
    return { error: messageOf(error) };
  }
}

/** Makes parameters and a seed of the values in a config, and a template of the rest. */
export function PasteConfigDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { id, raw, edit } = useContext(FormContext);
  const [pasted, change] = usePastedConfig(id);
  const ticks = new Map(pasted.ticks);
  const hasCommand = isRecord(raw.evaluator) && 'command' in raw.evaluator;
  const { text = '', kind, path, fillsCommand = hasCommand || hasSampleEvaluator(raw) } = pasted;
  const { file, error } = useMemo(() => read(text, { kind, name: path }), [text, kind, path]);
  const settings = file ? entriesWithoutSecrets(file).slice(0, MOST_SHOWN) : [];
  const chosen = settings.filter((setting) => ticks.get(setting.name) ?? looksTunable(setting));
  const secrets = file ? secretsIn(file).flatMap(({ variable }) => variable ?? []) : [];
  const taken = kindOf(text, { kind, name: path });
  const { fileName: usualName = '', isCommand = false } = taken ? CONFIG_KINDS[taken] : {};
  const fileName = path ?? usualName;

  const apply = (): void => {
    if (!file) return;
    const template = templateOf(file, new Set(chosen.map(({ name }) => name)));
    const command = hasCommand ? (raw.evaluator as object) : EVALUATOR_KINDS.command.form.starter();
    const filled = isCommand
      ? { command: splitWords(template.replace(/\\\n/g, ' ')) }
      : { files: { [fileName]: template } };
    const fields = {
      parameters: Object.fromEntries(chosen.map((setting) => [setting.name, parameterAround(setting)])),
      seeds: [Object.fromEntries(chosen.map(({ name, value }) => [name, value]))],
      ...(fillsCommand && { evaluator: { ...command, ...filled }, simulated: undefined }),
    };
    edit(...editsToReplace(raw, fields));
    change(undefined);
    onClose();
  };

  return (
    <Modal
      wide
      title="Paste a config"
      description="The settings that you tick become the parameters, and their values the seed to beat. You can change the ranges next."
      onDiscard={text !== '' && (() => change(undefined))}
      onClose={onClose}
    >
      <CodeEditor
        label="Your config"
        language="text"
        placeholder={READABLE_KINDS}
        value={text}
        focus={FIRST_LINE}
        onChange={(next) => change({ text: next })}
      />
      {text.trim() !== '' && (
        <div className="fields">
          <KindSelect kind={taken} onChange={(next) => change({ kind: next })} />
          {fillsCommand && !isCommand && (
            <Field
              label="Path in your directory"
              value={fileName}
              onChange={(next) => change({ path: next })}
            />
          )}
        </div>
      )}
      {error && <Notice warm>{error}</Notice>}
      {text.includes(HIDDEN) && (
        <Notice>
          What may have been a password or a key was not kept through the reload, and now reads {HIDDEN}.
        </Notice>
      )}
      {file && (
        <>
          <FiguresTable className="setting-list" header={HEADER}>
            {settings.map((setting) => (
              <tr key={setting.name}>
                <td>
                  <Check
                    label={setting.name}
                    checked={chosen.includes(setting)}
                    onChange={(on) => change({ ticks: [...new Map(ticks).set(setting.name, on)] })}
                  />
                </td>
                <td>
                  <code>{shorten(setting.text, 30)}</code>
                </td>
                <td className="soft">
                  {chosen.includes(setting) &&
                    [domainOf(parameterAround(setting)).describe(), setting.unit && `in ${setting.unit}`]
                      .filter(Boolean)
                      .join(', ')}
                </td>
              </tr>
            ))}
          </FiguresTable>
          <Check
            label={
              isCommand
                ? "Run this command, with each candidate's values"
                : "Measure with a command that reads this file, with each candidate's values"
            }
            checked={fillsCommand}
            onChange={(on) => change({ fillsCommand: on })}
          />
          {fillsCommand && secrets.length > 0 && (
            <Notice>
              Passwords and keys are not stored, since a run&apos;s log holds its problem. The command gets
              them from the environment, so set {listOf(secrets, secrets.length)} where you start Paretoscope.
            </Notice>
          )}
        </>
      )}
      <button
        className="button primary"
        disabled={chosen.length === 0 || chosen.length > LIMITS.parameters}
        onClick={apply}
      >
        Replace the parameters{chosen.length > 0 && ` with ${counted(chosen.length, 'setting')}`}
      </button>
    </Modal>
  );
}
