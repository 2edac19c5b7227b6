import type { Page } from '@playwright/test';

/** Everything that the page has stored, as text. */
export function storedText(page: Page): Promise<string> {
  return page.evaluate(async () => {
    const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const databases = await Promise.all(
      (await indexedDB.databases()).map(({ name }) => result(indexedDB.open(name))),
    );
    const stores = databases.flatMap((database) =>
      [...database.objectStoreNames].map((name) =>
        result(database.transaction(name).objectStore(name).getAll()),
      ),
    );
    const text = JSON.stringify([
      await Promise.all(stores),
      { ...localStorage },
      { ...sessionStorage },
      document.cookie,
    ]);
    for (const database of databases) database.close();
    return text;
  });
}

export const eventsIn = (log: string) =>
  log
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

/** Ends the engine's worker from inside, without a word to the page. */
export async function killWorkers(page: Page) {
  const engines = page.workers().filter((worker) => worker.url().includes('engine'));
  await Promise.all(engines.map((worker) => worker.evaluate(() => self.close()).catch(() => undefined)));
}
