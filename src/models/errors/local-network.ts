import { isLoopback } from '../loopback';

const PRIVATE_HOST =
  /^((10\.\d+|192\.168|169\.254|172\.(1[6-9]|2\d|3[01])|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7]))\.\d+\.\d+|\[f[c-e].*|[^.:]+|.+\.(local|lan|internal|home\.arpa))$/;

export const PERMISSION_DENIED = 'The browser denies this site the permission for local network access';
export const PERMISSION_OPEN = 'The browser may want its permission for local network access';
export const PERMISSION_INSECURE =
  'Only a page that is served over https can get the permission for local network access';

interface Browser {
  readonly isSecureContext?: boolean;
  readonly location?: { readonly href: string };
  readonly navigator?: {
    readonly permissions?: { query(asked: { name: string }): Promise<{ state: string }> };
  };
}

function isPrivate(url: string): boolean {
  return PRIVATE_HOST.test(new URL(url).hostname);
}

/**
 * Chrome lets a hosted page reach this machine or its network only with a permission. A request without it fails
 * exactly like one to a server that is down, so this asks the browser. Undefined if the permission is not the cause.
 */
export async function withheldPermission(url: string): Promise<string | undefined> {
  const { isSecureContext, location, navigator } = globalThis as Browser;
  if (!location || !navigator?.permissions || isLoopback(location.href)) return undefined;
  if (!isLoopback(url) && (!isPrivate(url) || isPrivate(location.href))) return undefined;
  const denied = isSecureContext === false ? PERMISSION_INSECURE : PERMISSION_DENIED;
  // Chrome 145 split the one permission of Chrome 142 in two. A browser rejects a name that it does not know.
  for (const name of [isLoopback(url) ? 'loopback-network' : 'local-network', 'local-network-access']) {
    const status = await navigator.permissions.query({ name }).catch(() => undefined);
    if (status) return { denied, prompt: PERMISSION_OPEN }[status.state];
  }
  return undefined;
}
