import { create } from 'zustand';
import { isRecord } from '../../base/json';
import type { Price } from '../../models/call';
import { CHAT, needsKey, PROVIDER_NAMES, tidyConnection, type Connection } from '../../models/connection';
import { readPreference, writePreference } from '../app/preferences';

export interface SavedConnection {
  readonly connection: Connection | null;
  /** The key is stored on this device. Otherwise it is in memory only. */
  readonly remember: boolean;
  readonly price: Price | null;
  /** In place of a connection, the person carries each question to a chat. */
  readonly chat?: boolean;
}

/** These connections had a key that was not remembered. Each needs it again, even at an address that may not. */
const awaitingKey = new WeakSet<Connection>();
export const NO_CONNECTION: SavedConnection = { connection: null, remember: false, price: null };

/** The main model proposes and reflects. The calls that evaluations make may go to a task model. */
export type ModelRole = 'main' | 'task';

const OTHER_ROLE = { main: 'task', task: 'main' } as const;
const PREFERENCES: Readonly<Record<ModelRole, string>> = { main: 'connection', task: 'task-connection' };

export const useConnection = create<SavedConnection>(() => restore('main'));
export const useTaskConnection = create<SavedConnection>(() => restore('task'));
export const CONNECTIONS = { main: useConnection, task: useTaskConnection };

/** The role of the model whose dialog is open. */
export const useEditedRole = create<ModelRole | null>(() => null);

export function editConnection(role: ModelRole = 'main'): void {
  useEditedRole.setState(role, true);
}

export function closeConnectionDialog(): void {
  useEditedRole.setState(null, true);
}

export function isSameAddress(one: Connection, other: Connection): boolean {
  return one.provider === other.provider && tidyConnection(one).baseUrl === tidyConnection(other).baseUrl;
}

/** The key that either model already has for this address, so that nobody is asked for it twice. */
export function knownKey(role: ModelRole, wanted: Connection): string {
  const saved = [role, OTHER_ROLE[role]].flatMap((each) => CONNECTIONS[each].getState().connection ?? []);
  return saved.find((connection) => connection.key !== '' && isSameAddress(connection, wanted))?.key ?? '';
}

/** If the other model shared this one's key or waits for it, its key is replaced, remembered or forgotten too. */
export function saveConnection(role: ModelRole, next: SavedConnection): void {
  const before = CONNECTIONS[role].getState().connection;
  const other = CONNECTIONS[OTHER_ROLE[role]].getState();
  store(role, next);
  if (!next.connection || !other.connection || !isSameAddress(next.connection, other.connection)) return;
  const { key } = next.connection;
  const waited = awaitingKey.has(other.connection) && key !== '';
  // A new key for the task model alone is a second key, and a new one for the main model replaces the old.
  const shared = other.connection.key === before?.key && (role === 'main' || key === '');
  if (waited || shared)
    store(OTHER_ROLE[role], { ...other, connection: { ...other.connection, key }, remember: next.remember });
}

/** The key is stored in one record with its address, so it can't be paired with another. */
function store(role: ModelRole, { connection, remember, price }: SavedConnection): void {
  const stored = writePreference(
    PREFERENCES[role],
    connection && { ...connection, key: remember ? connection.key : '', keyed: connection.key !== '', price },
  );
  CONNECTIONS[role].setState({ connection, remember: remember && stored, chat: false, price });
}

/** A chat takes the place of the main model, as another provider would. */
export function chooseChat(): void {
  writePreference(PREFERENCES.main, { provider: CHAT });
  useConnection.setState({ ...NO_CONNECTION, chat: true });
}

/** A key that was not remembered is gone after a reload, and the connection waits for it. */
export function isUsable(connection: Connection | null): connection is Connection {
  if (connection === null || connection.model === '' || awaitingKey.has(connection)) return false;
  return connection.key !== '' || !needsKey(connection);
}

function restore(role: ModelRole): SavedConnection {
  const { provider: name, baseUrl, key, model, keyed, price } = readPreference(PREFERENCES[role]);
  if (name === CHAT) return { ...NO_CONNECTION, chat: true };
  const provider = PROVIDER_NAMES.find((known) => known === name);
  if (!provider || typeof baseUrl !== 'string' || typeof key !== 'string' || typeof model !== 'string')
    return NO_CONNECTION;
  const [input, output] = isRecord(price) ? [price.input, price.output] : [];
  const connection = { provider, baseUrl, key, model };
  if (keyed === true && key === '') awaitingKey.add(connection);
  return {
    connection,
    remember: key !== '',
    price: typeof input === 'number' && typeof output === 'number' ? { input, output } : null,
  };
}
