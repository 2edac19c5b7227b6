import { database, type ProblemRecord } from './database';

/** The latest edited first. */
export async function listProblems(): Promise<ProblemRecord[]> {
  return (await (await database()).getAll('problems')).sort((a, b) => b.updatedAt - a.updatedAt);
}

export async function findProblem(id: string): Promise<ProblemRecord | undefined> {
  return (await database()).get('problems', id);
}

export async function saveProblem(problem: ProblemRecord): Promise<void> {
  const transaction = (await database()).transaction('problems', 'readwrite');
  const written = transaction.store.put(problem);
  // Otherwise a reload straight after a key press could come before the commit.
  transaction.commit();
  await Promise.all([written, transaction.done]);
}

export async function removeProblem(id: string): Promise<void> {
  await (await database()).delete('problems', id);
}
