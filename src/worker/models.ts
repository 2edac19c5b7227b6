import type { Models } from '../engine/context';
import type { Connections } from './api';

/** The providers' code loads only when there is a model. */
export async function modelsFor({ connection, taskConnection }: Connections): Promise<Models> {
  if (!connection) return {};
  const { createModel } = await import('../models/create-model');
  return {
    model: createModel(connection),
    taskModel: taskConnection ? createModel(taskConnection) : undefined,
  };
}
