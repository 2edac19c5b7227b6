import { decodeText } from '../../../../base/encoding';
import { LIMITS } from '../../../../base/limits';
import { bytesOf } from '../../../import/file-bytes';

/** The text of a source file that the user chose. Throws if it is too large, or is no text. */
export async function sourceIn(file: File): Promise<string> {
  const text = decodeText(await bytesOf(file, LIMITS.codeBytes, 'code'));
  if (text.includes('\0')) throw new Error(`${file.name} is not text. Choose a source file.`);
  return text;
}
