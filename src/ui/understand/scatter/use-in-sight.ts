import { useCallback, useState, type RefCallback } from 'react';

export function useInSight(): readonly [RefCallback<HTMLElement>, boolean] {
  const [inSight, setInSight] = useState(false);
  const ref = useCallback((element: HTMLElement | null) => {
    if (!element) return undefined;
    const observer = new IntersectionObserver(
      (entries) => setInSight(entries.at(-1)?.isIntersecting ?? false),
      { rootMargin: '60px' },
    );
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [ref, inSight];
}
