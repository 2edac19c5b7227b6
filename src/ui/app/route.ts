import { useEffect, useSyncExternalStore } from 'react';

const PLAIN_PAGES = ['runs', 'import', 'served'] as const;
const PAGES_WITH_ID = ['run', 'example', 'problem', 'helping', 'revise', 'live'] as const;

/** Routes live in the URL's fragment, so that any file server can host the page. */
export type Route =
  | { readonly page: 'start' | (typeof PLAIN_PAGES)[number] }
  | { readonly page: (typeof PAGES_WITH_ID)[number]; readonly id: string };

export function hrefOf(route: Route): string {
  if (route.page === 'start') return '#/';
  return 'id' in route ? `#/${route.page}/${route.id}` : `#/${route.page}`;
}

export function goTo(route: Route): void {
  location.hash = hrefOf(route);
}

function routeOf(hash: string): Route {
  const [, name, id] = hash.split('/');
  const page = PAGES_WITH_ID.find((known) => known === name);
  return page && id ? { page, id } : { page: PLAIN_PAGES.find((known) => known === name) ?? 'start' };
}

function subscribe(onChange: () => void): () => void {
  addEventListener('hashchange', onChange);
  return () => removeEventListener('hashchange', onChange);
}

export function useHash(): string {
  return useSyncExternalStore(subscribe, () => location.hash);
}

export function useRoute(): Route {
  const hash = useHash();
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
