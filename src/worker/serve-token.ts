import { ignoringErrors } from '../base/errors';

const NAME = 'paretoscope.serve-token';

/** If the browser refuses to store the token, it lasts here until the page is reloaded. */
let inMemory = '';

/** The token of the latest `paretoscope serve` at this address, or an empty text. All tabs share it. */
export function serveToken(): string {
  return ignoringErrors(() => localStorage.getItem(NAME)) ?? inMemory;
}

export function keepServeToken(token: string): void {
  inMemory = token;
  ignoringErrors(() => localStorage.setItem(NAME, token));
}
