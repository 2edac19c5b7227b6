import type { Price } from '../../models/call';
import type { Connection } from '../../models/connection';
import { isUsable, useConnection, useTaskConnection, type ModelRole, type SavedConnection } from './store';

/** The model that proposes, and the task model that evaluations call. */
export interface ConnectedModels {
  readonly connection: Connection | null;
  /** Null if the one model does both jobs. */
  readonly taskConnection: Connection | null;
  readonly prices: Readonly<Record<'price' | 'taskPrice', Price | null>>;
  /** The model that must still be connected. */
  readonly lacking: ModelRole | null;
}

export function modelsNow(): ConnectedModels {
  return modelsOf(useConnection.getState(), useTaskConnection.getState());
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
    lacking: !connection ? 'main' : wanted && !taskConnection ? 'task' : null,
  };
}
