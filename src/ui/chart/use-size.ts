import { useCallback, useState, type RefCallback } from 'react';

/** An element's inner size, which is zero until it has been measured. */
export function useSize(): readonly [RefCallback<HTMLElement>, Record<'width' | 'height', number>] {
  const [size, setSize] = useState({ width: 0, height: 0 });
  const ref = useCallback((element: HTMLElement | null) => {
    if (!element) return undefined;
    const observer = new ResizeObserver(() =>
      setSize({ width: element.clientWidth, height: element.clientHeight }),
    );
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [ref, size];
}
