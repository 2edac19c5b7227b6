import { useEffect, useState } from 'react';
import { messageOf } from '../../base/wording';
import { findProblem } from '../../storage/problems';
import { EXAMPLES } from '../searches';
import { showDraft, useDrafts, type ProblemDraft } from './draft';
import { showAsLeft, showWithEdits } from './restore';

/** A saved problem or an example, once it has been loaded. */
export function useProblemDraft(id: string, example: boolean): { draft?: ProblemDraft; error?: string } {
  const draft = useDrafts((drafts) => drafts[id]);
  const [error, setError] = useState<string>();
  useEffect(() => {
    const load = (): void =>
      void (example ? loadExample(id) : loadSaved(id)).catch((cause: unknown) => setError(messageOf(cause)));
    load();
    // Another tab may have changed it, and an edit here must not undo that.
    addEventListener('focus', load);
    return () => removeEventListener('focus', load);
  }, [id, example]);
  return { draft, error };
}

async function loadExample(id: string): Promise<void> {
  if (useDrafts.getState()[id]) return;
  const { name, data } = EXAMPLES.find((example) => example.id === id) ?? {};
  if (!name) throw new Error('There is no example of that name.');
  const get = async (file: string): Promise<Response> => {
    const response = await fetch(`examples/${file}`);
    if (!response.ok)
      throw new Error(`The example could not be loaded: the server answered ${response.status}.`);
    return response;
  };
  const fileName = `${id}.yaml`;
  const text = await (await get(fileName)).text();
  const tables = data ? { [data]: new Uint8Array(await (await get(data)).arrayBuffer()) } : undefined;
  await showWithEdits({ id, name, text, tables, fileName, companions: {}, view: 'overview' });
}

async function loadSaved(id: string): Promise<void> {
  const before = useDrafts.getState()[id];
  const saved = await findProblem(id);
  const shown = useDrafts.getState()[id];
  // The stored text is out of date if saving failed, or if the person typed while it was being read.
  if (shown?.unsaved !== undefined || shown?.text !== before?.text) return;
  const tables = shown?.text === saved?.text ? shown?.tables : saved?.tables;
  if (saved && shown) showDraft({ ...shown, ...saved, tables });
  else if (saved) showAsLeft({ view: 'form', ...saved });
  else if (!shown)
    throw new Error(
      'This problem is not saved in this browser. To bring it here, download it and open the file.',
    );
}
