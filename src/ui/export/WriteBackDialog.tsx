import { Download, Upload } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { decodeText } from '../../base/encoding';
import { LIMITS } from '../../base/limits';
import { messageOf } from '../../base/wording';
import { writtenBack } from '../../formats/documents/write-back';
import type { Candidate } from '../../run/candidate';
import { CopyButton } from '../controls/CopyButton';
import { FileButton } from '../controls/FileButton';
import { Modal } from '../controls/Modal';
import { Notice } from '../controls/Notice';
import { WordDiff } from '../controls/text/WordDiff';
import { download } from './download';

interface Props {
  readonly candidate: Candidate;
  readonly onClose: () => void;
}

/** Puts a candidate's values into the person's own config file, and shows what that changes. */
export default function WriteBackDialog({ candidate, onClose }: Props): ReactNode {
  const [file, setFile] = useState({ name: 'config.txt', text: '' });
  const [refusal, setRefusal] = useState<string | null>(null);
  const result = useMemo(() => {
    try {
      return file.text.trim() === '' ? null : writtenBack(file.text, candidate.config);
    } catch (error) {
      return messageOf(error);
    }
  }, [file, candidate]);
  const open = async (chosen: File): Promise<void> => {
    if (chosen.size > LIMITS.problemBytes) throw new Error(`${chosen.name} is larger than 10 MB.`);
    setFile({ name: chosen.name, text: decodeText(new Uint8Array(await chosen.arrayBuffer())) });
  };
  const fault = refusal ?? (typeof result === 'string' ? result : null);
  return (
    <Modal
      wide
      title={`Write candidate ${candidate.id} into your file`}
      description="JSON, YAML, TOML, INI, .env or a command line. Only the parameters' values change, and the file is not stored."
      onClose={onClose}
    >
      <textarea
        className="input code"
        aria-label="Your config"
        rows={7}
        placeholder="Paste it here, or open it"
        value={file.text}
        onChange={({ target }) => {
          setRefusal(null);
          setFile({ ...file, text: target.value });
        }}
      />
      {fault && <Notice warm>{fault}</Notice>}
      {result !== null && typeof result !== 'string' && (
        <>
          <WordDiff from={file.text} to={result.text} />
          {result.notes.map((note) => (
            <Notice key={note}>{note}</Notice>
          ))}
        </>
      )}
      <div className="row">
        {result !== null && typeof result !== 'string' && (
          <>
            <button className="button primary" onClick={() => download(file.name, result.text)}>
              <Download /> Download
            </button>
            <CopyButton label="Copy" className="button" text={result.text} />
          </>
        )}
        <FileButton
          label="Open a file"
          accept=""
          onFiles={([chosen]) =>
            chosen &&
            void open(chosen).then(
              () => setRefusal(null),
              (error: unknown) => setRefusal(messageOf(error)),
            )
          }
        >
          <Upload />
        </FileButton>
      </div>
    </Modal>
  );
}
