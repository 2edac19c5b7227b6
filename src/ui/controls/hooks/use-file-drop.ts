import { useEffect, useEffectEvent } from 'react';

/** Calls back with the files that are dropped anywhere on the page. */
export function useFileDrop(onFiles: (files: File[]) => void): void {
  const dropped = useEffectEvent(onFiles);
  useEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true };
    const onDrag = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      event.stopPropagation();
      if (event.type === 'drop') dropped([...event.dataTransfer.files]);
    };
    addEventListener('dragover', onDrag, options);
    addEventListener('drop', onDrag, options);
    return () => listening.abort();
  }, []);
}
