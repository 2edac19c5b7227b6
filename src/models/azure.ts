const AZURE_HOST =
  /\.(openai|cognitiveservices|services\.ai|api\.cognitive)\.(azure|microsoft)\.(com|us|cn)$/;
const DEPLOYMENT = /(?<=\/openai\/deployments\/)[^/?]+/;
/** A deployment's address needs a version of the API. This one is the last that is no preview. */
const STABLE_VERSION = '?api-version=2024-10-21';

/** The only query that an address may have. It can't hold a key. */
export const VERSION_QUERY = /^\?api-version=(\d{4}-\d\d-\d\d(-preview)?|v1|preview|latest)$/;

/** An address of Azure's is recognised by its form too, since people also give it for `openai` and `compatible`. */
export function isAzure({ provider, baseUrl }: { provider: string; baseUrl: string }): boolean {
  if (provider === 'azure') return true;
  if ((provider !== 'openai' && provider !== 'compatible') || !URL.canParse(baseUrl)) return false;
  return isAzureHost(baseUrl) || DEPLOYMENT.test(new URL(baseUrl).pathname);
}

/** Whether the address is Azure's own, and not that of a gateway in front of it. */
export function isAzureHost(baseUrl: string): boolean {
  return URL.canParse(baseUrl) && AZURE_HOST.test(new URL(baseUrl).hostname);
}

/** The deployment that an address names. It answers every call there, whichever model the call names. */
export function deploymentIn(baseUrl: string): string | undefined {
  return DEPLOYMENT.exec(baseUrl.trim())?.[0];
}

/** The same address for another deployment. An address that names none stays as it is. */
export function withDeployment(baseUrl: string, name: string): string {
  return baseUrl.replace(DEPLOYMENT, encodeURIComponent(name));
}

/** Keeps a deployment's address, and turns any other that Azure's portal shows into that of the v1 API. */
export function azureAddress(address: string, query: string): string {
  if (DEPLOYMENT.test(address)) return address + (query || STABLE_VERSION);
  return address.endsWith('/v1') ? address + query : v1Address(address);
}

/** Azure has the Responses API for a whole resource, and not under a deployment's address. */
export function v1Address(address: string): string {
  return `${address.replace(/\/(openai(\/deployments\/.*)?|models)$/, '')}/openai/v1`;
}
