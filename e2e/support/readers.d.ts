export const OWN_FOLDER: string;
export const PYTHON: string;
export const WITH_READERS: Record<string, string>;
export function hasReaders(): Promise<boolean>;
