import { fstatSync, writeFileSync } from 'node:fs';
import { causeOf, codeOf } from '../../base/errors';
import { EXIT } from '../exit';
import { say } from './terminal';

let isCutShort = false;

/** Writes a command's result to standard output. */
export function print(content: string | Uint8Array): void {
  // Node's stream takes a short write to a file for a whole one.
  if (!fstatSync(process.stdout.fd).isFile()) return void process.stdout.write(content);
  try {
    writeFileSync(process.stdout.fd, content);
  } catch (error) {
    reportOutputFault(error);
  }
}

/** Makes output that was cut short an error, whatever exit code the command goes on to set. */
export function reportOutputFault(error: unknown): void {
  // A reader that has seen enough, such as `head`, is no error.
  if (codeOf(error) === 'EPIPE' || isCutShort) return;
  isCutShort = true;
  say(`error: The result could not be written: ${causeOf(error)}.`);
  process.once('exit', () => (process.exitCode = EXIT.stopped));
}
