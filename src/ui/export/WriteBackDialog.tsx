import { Download, Upload } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { z } from 'zod';
import { decodeText } from '../../base/encoding';
import { isRecord } from '../../base/json';
import { LIMITS } from '../../base/limits';
import { encodedLike } from '../../base/re-encode';
import { messageOf } from '../../base/wording';
import type { KindName } from '../../config-files/names';
import { CONFIG_KINDS } from '../../config-files/table';
import { kindOf, READABLE_KINDS } from '../../formats/documents/config-file';
import { writtenBack } from '../../formats/documents/write-back';
import type { Parameters } from '../../problem/schema';
import type { Candidate } from '../../run/candidate';
import FileDiff from '../code/FileDiff';
import { FileButton } from '../controls/FileButton';
import { Modal } from '../controls/Modal';
import { Notice } from '../controls/Notice';
import { Notes } from '../controls/text/Notes';
import { useTask } from '../controls/hooks/use-task';
import { useDraft } from '../drafts/use-draft';
import { bytesOf } from '../import/file-bytes';
import { download } from './download';
import { KindSelect } from './KindSelect';
import '../code/code.css';

interface Props {
  readonly run: string;
  readonly candidate: Candidate;
  readonly parameters: Parameters;
  readonly onClose: () => void;
}

/** The person's config. One that was pasted has no name and no bytes. */
interface OwnFile {
  readonly text: string;
  readonly name?: string;
  readonly bytes?: Uint8Array;
  /** The kind that the person chose. */
  readonly kind?: KindName;
}

const OWN_FILE = z.custom<OwnFile>(isRecord);
const NO_FILE: OwnFile = { text: '' };

/** A browser drops a dot at the start of a name, so `.env` is saved as `config.env`. */
function downloadName({ name }: OwnFile, kind: KindName): string {
  return (name ?? CONFIG_KINDS[kind].fileName).replace(/^\./, 'config.');
}

/** Puts a candidate's values into the person's own config file, and shows what that changes. */
export default function WriteBackDialog({ run, candidate, parameters, onClose }: Props): ReactNode {
  const [file = NO_FILE, keep] = useDraft(run, 'own-file', OWN_FILE);
  const [downloaded, setDownloaded] = useState<OwnFile>();
  // The file may hold passwords, so it stays in memory.
  const setFile = (next: OwnFile): void => keep(next, null);
  const close = (): void => {
    if (downloaded === file) keep(undefined);
    onClose();
  };
  const opening = useTask();
  const isEmpty = file.text.trim() === '';
  const { result, error } = useMemo(() => {
    if (isEmpty) return {};
    try {
      const written = writtenBack(file.text, candidate.config, { ...file, parameters });
      return {
        result: { ...written, content: file.bytes ? encodedLike(file.bytes, written.text) : written.text },
      };
    } catch (thrown) {
      return { error: messageOf(thrown) };
    }
  }, [file, isEmpty, candidate, parameters]);
  const open = async (chosen: File): Promise<void> => {
    const bytes = await bytesOf(chosen, LIMITS.problemBytes, 'a config');
    setFile({ name: chosen.name, bytes, text: decodeText(bytes) });
  };
  const edit = (text: string): void => {
    opening.cancel();
    // A text area gives every line a line feed alone.
    setFile(
      text === ''
        ? { text }
        : { ...file, text: file.text.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text },
    );
  };
  const fault = opening.error ?? error;
  return (
    <Modal
      wide
      title={`Write candidate ${candidate.id} into your file`}
      description="Only the parameters' values change, in your file's own spelling. The file is not stored."
      onDiscard={!isEmpty && (() => keep(undefined))}
      onClose={close}
    >
      <textarea
        className="input code own-file"
        aria-label="Your config"
        autoFocus
        rows={5}
        placeholder={`Paste or open ${READABLE_KINDS}`}
        value={file.text}
        onChange={({ target }) => edit(target.value)}
      />
      {!isEmpty && (
        <div className="fields">
          <KindSelect kind={kindOf(file.text, file)} onChange={(kind) => setFile({ ...file, kind })} />
        </div>
      )}
      {fault && <Notice warm>{fault}</Notice>}
      {result && (
        <>
          {result.text === file.text && <Notice>The file has these values already.</Notice>}
          <FileDiff file={downloadName(file, result.kind)} before={file.text} text={result.text} />
          <Notes notes={result.notes} />
        </>
      )}
      <div className="row">
        {result && (
          <button
            className="button primary"
            onClick={() => {
              download(downloadName(file, result.kind), result.content);
              setDownloaded(file);
            }}
          >
            <Download /> Download
          </button>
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
