import { messageOf } from '../../base/wording';
import { inWorker } from '../../worker/spawn-engine';
import { goTo } from '../app/route';
import { updateSession } from '../session/store';
import { askForPersistence } from './persistence';

export async function openLog(file: File, others: readonly File[] = []): Promise<void> {
  askForPersistence();
  try {
    const { id, notice } = await inWorker((api) => api.importLog(file, others));
    goTo({ page: 'run', id });
    updateSession(id, { notice, error: null });
  } catch (error) {
    throw new Error(`${file.name} could not be opened. ${messageOf(error)}`, { cause: error });
  }
}
