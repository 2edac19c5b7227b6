import { messageOf } from './wording';

const DISK_FAULTS: Readonly<Record<string, string>> = {
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is spent',
  EFBIG: "the file has reached the system's limit on its size",
  EIO: 'the disk reports a fault',
};

const CAUSES: Readonly<Record<string, string>> = {
  ...DISK_FAULTS,
  ENOENT: 'there is no such file or folder',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
  EROFS: 'the disk is read-only',
};

/** The code of a system error, such as `ENOENT`, or an empty text. */
export function codeOf(error: unknown): string {
  return (error as { code?: string }).code ?? '';
}

export function causeOf(error: unknown): string {
  return CAUSES[codeOf(error)] ?? messageOf(error);
}

/** A fault of the disk is not bad input, so it gets another exit code. */
export function isDiskFault(error: unknown): boolean {
  return codeOf(error) in DISK_FAULTS;
}

/** The action's result, or undefined if it throws. */
export function ignoringErrors<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
