import { useContext, useMemo, useState, type ReactNode } from 'react';
import { isRecord } from '../../../base/json';
import { LIMITS } from '../../../base/limits';
import { counted, listOf, messageOf, shorten } from '../../../base/wording';
import {
  looksTunable,
  parameterAround,
  readConfigFile,
  type ConfigFile,
} from '../../../formats/documents/config-file';
import { entriesWithoutSecrets, secretsIn, templateOf } from '../../../formats/documents/config-secrets';
import { splitWords } from '../../../formats/words';
import { EVALUATOR_KINDS } from '../../../problem/evaluators/kinds';
import { domainOf } from '../../../problem/parameters/table';
import { Check, Field } from '../../controls/Field';
import { FiguresTable } from '../../controls/FiguresTable';
import { Modal } from '../../controls/Modal';
import { Notice } from '../../controls/Notice';
import { CodeEditor } from '../../controls/text/CodeEditor';
import { FormContext } from '../form/context';
import { hasSampleEvaluator, editsToReplace } from './replace';

const MOST_SHOWN = 500;
const HEADER = ['Tune', 'Now', 'Guessed range, which you can change next'];

function read(text: string): { file?: ConfigFile; error?: string } {
  try {
    return text.trim() === '' ? {} : { file: readConfigFile(text) };
  } catch (error) {
    return { error: messageOf(error) };
  }
}

/** Makes parameters and a seed of the values in a config, and a template of the rest. */
export function PasteConfigDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { raw, edit } = useContext(FormContext);
  const [text, setText] = useState('');
  const [ticks, setTicks] = useState<ReadonlyMap<string, boolean>>(new Map());
  const hasCommand = isRecord(raw.evaluator) && 'command' in raw.evaluator;
  const [fillsCommand, setFillsCommand] = useState(hasCommand || hasSampleEvaluator(raw));
  const [path, setPath] = useState<string | null>(null);
  const { file, error } = useMemo(() => read(text), [text]);
  const settings = file ? entriesWithoutSecrets(file).slice(0, MOST_SHOWN) : [];
  const chosen = settings.filter((setting) => ticks.get(setting.name) ?? looksTunable(setting));
  const secrets = file ? secretsIn(file).flatMap(({ variable }) => variable ?? []) : [];
  const fileName = path ?? `config.${file?.format ?? 'txt'}`;

  const apply = (): void => {
    if (!file) return;
    const template = templateOf(file, new Set(chosen.map(({ name }) => name)));
    const command = hasCommand ? (raw.evaluator as object) : EVALUATOR_KINDS.command.form.starter();
    const filled =
      file.format === 'flags'
        ? { command: splitWords(template.replace(/\\\n/g, ' ')) }
        : { files: { [fileName]: template } };
    const fields = {
      parameters: Object.fromEntries(
        chosen.map((setting) => [setting.name, parameterAround(setting, file.text)]),
      ),
      seeds: [Object.fromEntries(chosen.map(({ name, value }) => [name, value]))],
      ...(fillsCommand && { evaluator: { ...command, ...filled }, simulated: undefined }),
    };
    edit(...editsToReplace(raw, fields));
    onClose();
  };

  return (
    <Modal
      wide
      title="Paste a config"
      description="The settings that you tick become the parameters, and their values the seed to beat."
      onClose={onClose}
    >
      <CodeEditor
        label="Your config"
        language="text"
        placeholder="JSON, YAML, TOML, INI, a .env file or a command line"
        value={text}
        onChange={setText}
      />
      {error && <Notice warm>{error}</Notice>}
      {file && (
        <>
          <FiguresTable className="setting-list" header={HEADER}>
            {settings.map((setting) => (
              <tr key={setting.name}>
                <td>
                  <Check
                    label={setting.name}
                    checked={chosen.includes(setting)}
                    onChange={(on) => setTicks(new Map(ticks).set(setting.name, on))}
                  />
                </td>
                <td>
                  <code>{shorten(String(setting.value), 30)}</code>
                </td>
                <td className="soft">
                  {chosen.includes(setting) && domainOf(parameterAround(setting, file.text)).describe()}
                </td>
              </tr>
            ))}
          </FiguresTable>
          <Check
            label={
              file.format === 'flags'
                ? "Run this command, with each candidate's values"
                : "Measure with a command that reads this file, with each candidate's values"
            }
            checked={fillsCommand}
            onChange={setFillsCommand}
          />
          {fillsCommand && file.format !== 'flags' && (
            <Field label="The file's path in your directory" value={fileName} onChange={setPath} />
          )}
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
