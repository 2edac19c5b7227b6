import { useEffect, useEffectEvent } from 'react';
import { select, useView } from '../view';

const FIELDS = 'input, textarea, select, [contenteditable]';
const LAYERS = '[role=dialog], [role=menu]';

/**
 * Esc clears the selection, or else the brush, or else calls `pause`. It does none of these while a field, a menu or
 * a dialog has the key, since an interrupted call may be billed.
 */
export function useEscape(pause: (() => void) | null): void {
  const onKey = useEffectEvent((event: KeyboardEvent): void => {
    if (event.key !== 'Escape' || event.defaultPrevented || event.repeat) return;
    if (event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return;
    const isTyping = event.target instanceof Element && event.target.closest(FIELDS) !== null;
    if (isTyping || document.querySelector(LAYERS)) return;
    const { selected, brush } = useView.getState();
    if (selected !== null) select(null);
    else if (Object.keys(brush).length > 0) useView.setState({ brush: {} });
    else pause?.();
  });
  useEffect(() => {
    const listening = new AbortController();
    addEventListener('keydown', (event) => onKey(event), { signal: listening.signal });
    return () => listening.abort();
  }, []);
}
