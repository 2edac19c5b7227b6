import { useEffect, useSyncExternalStore } from 'react';

/** Routes live in the URL's fragment, so that any file server can host the page. */
export type Route =
  | { readonly page: 'start' }
  | { readonly page: 'problem' | 'runs' | 'import' | 'served' }
  | { readonly page: 'example'; readonly id: string }
  | { readonly page: 'run'; readonly id: string };

export function hrefOf(route: Route): string {
  if (route.page === 'start') return '#/';
  return 'id' in route ? `#/${route.page}/${route.id}` : `#/${route.page}`;
}

export function goTo(route: Route): void {
  location.hash = hrefOf(route);
}

function routeOf(hash: string): Route {
  const [, page, id] = hash.split('/');
  if ((page === 'run' || page === 'example') && id) return { page, id };
  return page === 'problem' || page === 'runs' || page === 'import' || page === 'served'
    ? { page }
    : { page: 'start' };
}

function subscribe(onChange: () => void): () => void {
  addEventListener('hashchange', onChange);
  return () => removeEventListener('hashchange', onChange);
}

export function useRoute(): Route {
  const hash = useSyncExternalStore(subscribe, () => location.hash);
  useEffect(() => {
    scrollTo(0, 0);
  }, [hash]);
  return routeOf(hash);
}

export function useTitle(title: string | null): void {
  useEffect(() => {
    document.title = title ? `${title} · Paretoscope` : 'Paretoscope';
  }, [title]);
}
