import type { Table } from '../../table/table';
import type { Sheet } from '../sheet';
import type { Tool } from './contract';
import { mlflow } from './mlflow';
import { optuna } from './optuna';
import { rayTune } from './ray-tune';
import { scikitLearn } from './scikit-learn';
import { sheetOfReading } from './sheet';
import { wandb } from './wandb';

/** The first that knows a table reads it. */
const TOOLS: readonly Tool[] = [optuna, scikitLearn, mlflow, rayTune, wandb];

export const TOOL_NAMES = TOOLS.map(({ name }) => name);

/** The trials in another tool's export, or null if the table is none. Throws a `TableError`. */
export function sheetOfTool(table: Table): Sheet | null {
  for (const { name, read } of TOOLS) {
    const reading = read(table);
    if (reading) return sheetOfReading(name, reading);
  }
  return null;
}
