import { shorten } from '../../base/wording';
import { isAzure } from '../azure';
import type { CallFailure } from '../call';
import { addressFault, keyFault, PROVIDERS, type Connection } from '../connection';
import { ModelError } from '../model';
import { CallFault } from './fault';
import { PERMISSION_DENIED, PERMISSION_INSECURE, PERMISSION_OPEN } from './local-network';
import { isSecret, redact } from './redact';

const DETAIL_LENGTH = 500;
const IN_PAGE = 'WorkerGlobalScope' in globalThis || 'document' in globalThis;

/** Throws if nothing can be sent over this connection. */
export function checkConnection({ baseUrl, key }: Connection): void {
  const address = addressFault(baseUrl);
  if (address !== null) throw new ModelError('badRequest', address);
  const character = keyFault(key);
  if (character !== null) throw new ModelError('keyRefused', character);
  if (isSecret(key) && new URL(baseUrl).pathname.includes(key)) {
    throw new ModelError('badRequest', 'The address holds the key. Give the key separately.');
  }
}

/** Makes a fault safe to show and log. The key is removed before the text is shortened, so that no half of it stays. */
export function redactedFault(fault: CallFault, { key }: Connection): CallFault {
  const detail = redact(fault.message, key).replace(/\s+/g, ' ');
  return new CallFault(fault.reason, shorten(detail, DETAIL_LENGTH), fault);
}

/** Says what happened, in the server's words too, and what to do. The fault must be redacted already. */
export function explain(fault: CallFault, connection: Connection, inPage = IN_PAGE): ModelError {
  const { provider, baseUrl, key } = connection;
  const who = provider === 'compatible' ? 'The server' : PROVIDERS[provider].label;
  const later = 'Try again later, or choose another model.';
  const texts: Record<CallFailure, readonly [happened: string, remedy: string]> = {
    timeout: ['took too long', 'Raise the time limit for a call, or choose a faster model.'],
    connectionLost: [
      `could not be reached at ${baseUrl}`,
      obstacleAdvice(fault, reachAdvice(connection, inPage)),
    ],
    streamInterrupted: fault.message.includes('broken JSON')
      ? [
          'sent an answer that could not be read',
          "Check that the address is this provider's API, and that no gateway changes its answers.",
        ]
      : ['broke off its reply', 'Check the network, and try again.'],
    schemaMismatch: ['could not keep its reply to the schema', later],
    rateLimit: ['is limiting the rate of calls', "Wait a little, or raise the account's rate limit."],
    overloaded: ['is overloaded', later],
    serverError: [
      'had an error',
      /loading/i.test(fault.message) ? 'Try again when the model has loaded.' : later,
    ],
    badRequest: ['refused the request', requestAdvice(fault, connection)],
    keyRefused: [key === '' ? 'wants a key' : 'refused the key', keyAdvice(fault, connection, inPage)],
    contentRefused: ['refused the content', "Reword the problem's description, or choose another model."],
    contextTooLong: [
      'cannot take a prompt this long',
      provider === 'ollama'
        ? 'Start Ollama with a larger context, such as OLLAMA_CONTEXT_LENGTH=16384.'
        : "Use a larger context or another model, or shorten the problem's description or the population.",
    ],
    creditSpent: [
      'says that the credit or quota is spent',
      "Add credit or raise the account's limit, or use another key or provider.",
    ],
    replyTooLarge: ['sent too large a reply', 'Lower the output cap, or choose another model.'],
  };
  const [happened, remedy] = texts[fault.reason];
  return new ModelError(fault.reason, `${who} ${happened} (${fault.message.replace(/\.$/, '')}). ${remedy}`);
}

function requestAdvice({ status }: CallFault, connection: Connection): string {
  const { provider, model } = connection;
  if (status === 404 && provider === 'ollama' && model !== '')
    return `Check the address, and run "ollama pull ${model}".`;
  if (status === 404 && isAzure(connection))
    return "Check the address, and give your deployment's name as the model's name.";
  return status === 404 || status === 405 || status === undefined
    ? "Check the model's name and the address, which usually ends in /v1."
    : "Check the model's name and settings, or choose another model.";
}

function keyAdvice({ message }: CallFault, { provider, key }: Connection, inPage: boolean): string {
  if (/\bCORS\b/.test(message)) {
    return "This account allows no calls from a page. Use the command line, or another account's key.";
  }
  const action = key === '' ? 'a key' : 'a valid key that may use this model';
  return inPage ? `Enter ${action}.` : `Set ${PROVIDERS[provider].keyVariable} to ${action}.`;
}

/** The advice if a proxy or the browser stood in the way, and not the server. */
function obstacleAdvice({ message }: CallFault, otherwise: string): string {
  if (/^Proxy (response|Authentication)/.test(message))
    return 'Check the address and the password in HTTPS_PROXY or HTTP_PROXY, or list the host in NO_PROXY.';
  const allow = "Allow it in this site's settings, which the icon to the left of the page's address opens.";
  if (message === PERMISSION_DENIED) return allow;
  if (message === PERMISSION_INSECURE)
    return `Open the page over https, or with "paretoscope serve". ${otherwise}`;
  return message === PERMISSION_OPEN
    ? `${otherwise} If the browser asks for the permission, give it.`
    : otherwise;
}

/** A browser does not say whether a server is down or only blocks the page, so the advice covers both. */
function reachAdvice({ provider }: Connection, inPage: boolean): string {
  if (provider === 'ollama') {
    const origins = inPage ? ", and that OLLAMA_ORIGINS includes this page's origin" : '';
    return `Check that Ollama is running ("ollama serve")${origins}.`;
  }
  if (provider === 'compatible') {
    const cors = inPage ? ', and that it allows calls from a page (CORS; LM Studio needs --cors)' : '';
    return `Check that the server is running at that address${cors}.`;
  }
  const blockers = inPage ? ', and that no extension or proxy blocks calls from a page (CORS)' : '';
  return `Check the network and the address${blockers}.`;
}
