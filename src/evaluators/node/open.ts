import type { MachineKind } from '../../problem/evaluators/kinds';
import type { CommandOptions } from '../command/node/evaluator';
import { openFrom, type Host, type Openers } from '../host';
import { spawnJavaScript, spawnPython } from '../sandbox/node/spawn';

/** The kinds that need a machine. The page reaches each of them through `paretoscope serve`. */
const OPENERS: Openers<MachineKind, CommandOptions> = {
  command: async (...given) => (await import('../command/node/evaluator')).commandEvaluator(...given),
};

export function nodeHost(options: CommandOptions): Host {
  return {
    spawnJavaScript,
    loadPython: () => Promise.resolve(spawnPython),
    networkFor: async (url) => (await import('../service/node/network')).networkFor(url),
    openMachineKind: (problem) => openFrom(OPENERS, problem, options),
  };
}
