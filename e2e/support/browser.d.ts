export function findBrowser(): string | undefined;
export const QUIET: string[];
