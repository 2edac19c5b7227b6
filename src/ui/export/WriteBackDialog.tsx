import { Download, Upload } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { decodeText } from '../../base/encoding';
import { LIMITS } from '../../base/limits';
import { messageOf } from '../../base/wording';
import { writtenBack } from '../../formats/documents/write-back';
import type { Candidate } from '../../run/candidate';
import { CopyButton } from '../controls/text/CopyButton';
import { FileButton } from '../controls/FileButton';
import { Modal } from '../controls/Modal';
import { Notice } from '../controls/Notice';
import { WordDiff } from '../controls/text/WordDiff';
import { useTask } from '../controls/hooks/use-task';
import { bytesOf } from '../import/file-bytes';
import { download } from './download';

interface Props {
  readonly candidate: Candidate;
  readonly onClose: () => void;
}

/** Puts a candidate's values into the person's own config file, and shows what that changes. */
export default function WriteBackDialog({ candidate, onClose }: Props): ReactNode {
  const [file, setFile] = useState({ name: 'config.txt', text: '' });
  const opening = useTask();
  const { result, error } = useMemo(() => {
    try {
      return file.text.trim() === '' ? {} : { result: writtenBack(file.text, candidate.config) };
    } catch (thrown) {
      return { error: messageOf(thrown) };
    }
  }, [file, candidate]);
  const open = async (chosen: File): Promise<void> => {
    const bytes = await bytesOf(chosen, LIMITS.problemBytes, 'a config');
    setFile({ name: chosen.name, text: decodeText(bytes) });
  };
  const fault = opening.error ?? error;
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
          opening.cancel();
          setFile({ ...file, text: target.value });
        }}
      />
      {fault && <Notice warm>{fault}</Notice>}
      {result && (
        <>
          <WordDiff from={file.text} to={result.text} />
          {result.notes.map((note) => (
            <Notice key={note}>{note}</Notice>
          ))}
        </>
      )}
      <div className="row">
        {result && (
          <>
            <button className="button primary" onClick={() => download(file.name, result.text)}>
              <Download /> Download
            </button>
            <CopyButton label="Copy" variant="" text={result.text} />
          </>
        )}
        <FileButton
          label="Open a file"
          accept=""
          onFiles={([chosen]) => chosen && opening.start(() => open(chosen))}
          icon={Upload}
        />
      </div>
    </Modal>
  );
}
