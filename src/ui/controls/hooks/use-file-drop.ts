import { useEffect, useEffectEvent } from 'react';

/** Calls back with the files that are dropped anywhere on the page. A folder gives the files that lie directly in it. */
export function useFileDrop(onFiles: (files: File[]) => void): void {
  const dropped = useEffectEvent(onFiles);
  useEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true };
    const onDrag = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      event.stopPropagation();
      if (event.type !== 'drop') return;
      const files = [...event.dataTransfer.files];
      const entry = files.length === 1 ? event.dataTransfer.items[0]?.webkitGetAsEntry() : null;
      if (entry?.isDirectory) filesIn(entry as FileSystemDirectoryEntry).then(dropped, () => dropped(files));
      else dropped(files);
    };
    addEventListener('dragover', onDrag, options);
    addEventListener('drop', onDrag, options);
    return () => listening.abort();
  }, []);
}

/** The browser gives the first hundred entries, which is more than any folder that the page opens has. */
async function filesIn(folder: FileSystemDirectoryEntry): Promise<File[]> {
  const entries = await new Promise<FileSystemEntry[]>((resolve, reject) =>
    folder.createReader().readEntries(resolve, reject),
  );
  const files = entries.filter(
    ({ isFile, name }) => isFile && !name.startsWith('.'),
  ) as FileSystemFileEntry[];
  return Promise.all(files.map((file) => new Promise<File>((resolve, reject) => file.file(resolve, reject))));
}
