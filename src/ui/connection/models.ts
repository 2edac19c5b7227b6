import type { Price } from '../../models/call';
import type { Connection } from '../../models/connection';
import type { RunState } from '../../run/state/state';
import { isUsable, useConnection, useTaskConnection, type ModelRole, type SavedConnection } from './store';

/** The model that proposes, and the task model that evaluations call. */
export interface ConnectedModels {
  readonly connection: Connection | null;
  /** Null if the one model does both jobs. */
  readonly taskConnection: Connection | null;
  readonly prices: Readonly<Record<'price' | 'taskPrice', Price | null>>;
  /** The person chose a chat, which serves only a search that makes few calls. */
  readonly chat: boolean;
  /** The model that must still be connected. */
  readonly lacking: ModelRole | null;
}

export function modelsNow(): ConnectedModels {
  return modelsOf(useConnection.getState(), useTaskConnection.getState());
}

/** Whether a run goes on with a chat. One that asks a chat already needs nothing connected, so it keeps to that. */
export function goesOnByChat(
  { connection, chat }: ConnectedModels,
  { settings, problem }: RunState,
): boolean {
  return !connection && !problem.evaluationCallsModel && (chat || settings.chat);
}

export function useModels(): ConnectedModels {
  return modelsOf(useConnection(), useTaskConnection());
}

function modelsOf(main: SavedConnection, task: SavedConnection): ConnectedModels {
  const connection = isUsable(main.connection) ? main.connection : null;
  const wanted = task.connection;
  const shared =
    wanted && connection?.provider === wanted.provider && connection.baseUrl === wanted.baseUrl
      ? { ...connection, model: wanted.model }
      : null;
  const taskConnection =
    isUsable(wanted) && wanted.key !== '' ? wanted : (shared ?? (isUsable(wanted) ? wanted : null));
  return {
    connection,
    taskConnection,
    prices: { price: main.price, taskPrice: wanted ? task.price : main.price },
    chat: main.chat === true,
    lacking: !connection ? 'main' : wanted && !taskConnection ? 'task' : null,
  };
}
