import { parseJson } from '../base/parse-json';
import { messageOf } from '../base/wording';
import { isAzure } from './azure';
import { DEFAULT_RETRY_POLICY } from './call';
import { SYSTEM_CLOCK, type Clock } from './clock';
import { endpointOf, tidyConnection, type Connection } from './connection';
import { createModel } from './create-model';
import { checkConnection, explain, redactedFault } from './errors/advice';
import { CallFault } from './errors/fault';
import { holdsKey } from './errors/redact';
import { ModelError } from './model';
import { createRetrier } from './retry';
import { notAnApi } from './transport/stream/events';
import { readUpTo, send } from './transport/http';
import { readModelPage, type ListedModel } from './transport/model-list';

export interface ConnectionReport {
  /** Empty if the server lists none. */
  readonly models: ListedModel[];
  /** Null if no model is chosen and the listing worked. */
  readonly outcome:
    { readonly ok: true; readonly ms: number } | { readonly ok: false; readonly message: string } | null;
}

/** Someone is waiting, so nothing is retried. A local server may have to load the model first. */
const LISTING_POLICY = { ...DEFAULT_RETRY_POLICY, retries: 0, timeoutMs: 20_000 };
const CALL_POLICY = { ...DEFAULT_RETRY_POLICY, retries: 0, timeoutMs: 120_000 };
const ALWAYS_ONLINE: Clock = { ...SYSTEM_CLOCK, isOffline: () => false };
const SMALL_REQUEST = { system: '', prompt: 'Reply with the word OK.', maxOutputTokens: 64 };
const MOST_PAGES = 50;
const PAGE_LENGTH = 32 * 1024 * 1024;

/** The chat models, in the order of their names. Rejects with a ModelError, or the signal's reason. */
export async function listModels(given: Connection, signal: AbortSignal): Promise<ListedModel[]> {
  const connection = tidyConnection(given);
  checkConnection(connection);
  // Azure's list holds the models that could be deployed, and a call must name a deployment.
  if (isAzure(connection))
    throw new ModelError('badRequest', "Type the name of your deployment as the model's name.");
  try {
    return await createRetrier(ALWAYS_ONLINE).run((limit) => readPages(connection, limit), {
      signal,
      policy: LISTING_POLICY,
    });
  } catch (error) {
    if (!(error instanceof CallFault)) throw error;
    if (error.status !== 404) throw explain(redactedFault(error, connection), connection);
    const advice = "Check the address, which usually ends in /v1, or type the model's name.";
    throw new ModelError(
      'badRequest',
      `There is no list of models at ${connection.baseUrl}/models. ${advice}`,
    );
  }
}

async function readPages(connection: Connection, signal: AbortSignal): Promise<ListedModel[]> {
  const models = new Map<string, ListedModel>();
  const asked = new Set<string>();
  const url = new URL(endpointOf(connection.baseUrl, '/models'));
  while (!asked.has(url.href) && asked.size < MOST_PAGES) {
    asked.add(url.href);
    const text = await readUpTo(await send(connection, { url: url.href, signal }, SYSTEM_CLOCK), PAGE_LENGTH);
    const page = readModelPage(connection.provider, parseJson(text));
    if (!page) throw notAnApi(text);
    for (const model of page.models) if (!holdsKey(model.id, connection.key)) models.set(model.id, model);
    const query = new URLSearchParams(page.next).toString();
    if (query !== '' && !holdsKey(query, connection.key)) url.search = query;
  }
  return [...models.values()].sort((a, b) => a.id.localeCompare(b.id, 'en'));
}

async function timeSmallCall(connection: Connection, signal: AbortSignal): Promise<number> {
  const start = performance.now();
  await createModel(connection, ALWAYS_ONLINE).ask(SMALL_REQUEST, { signal, policy: CALL_POLICY });
  return Math.round(performance.now() - start);
}

/** Lists the models, and makes one small call if a model is chosen. Never rejects. */
export async function testConnection(connection: Connection, signal: AbortSignal): Promise<ConnectionReport> {
  const [listing, call] = await Promise.allSettled([
    listModels(connection, signal),
    tidyConnection(connection).model === '' ? null : timeSmallCall(connection, signal),
  ]);
  const models = listing.status === 'fulfilled' ? listing.value : [];
  const failed = (error: unknown): ConnectionReport => ({
    models,
    outcome: { ok: false, message: signal.aborted ? 'The test was cancelled.' : messageOf(error) },
  });
  if (call.status === 'rejected') return failed(call.reason);
  if (call.value !== null) return { models, outcome: { ok: true, ms: call.value } };
  return listing.status === 'rejected' ? failed(listing.reason) : { models, outcome: null };
}
