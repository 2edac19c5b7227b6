const NAME = 'paretoscope.serve-token';

/** For a browser that stores nothing. */
let inMemory = '';

/** The token of the latest `paretoscope serve` at this address, or an empty text. All tabs share it. */
export function serveToken(): string {
  try {
    return localStorage.getItem(NAME) ?? inMemory;
  } catch {
    return inMemory;
  }
}

export function keepServeToken(token: string): void {
  inMemory = token;
  try {
    localStorage.setItem(NAME, token);
  } catch {
    // It lasts until the page is reloaded.
  }
}
