import { createInterface } from 'node:readline';
import { ProcessTree } from './process-tree';
import { removeFolder } from './remove';
import type { Leftovers } from './start-watchdog';

// Standard input ends when the program that started this one does, in whatever way.
let charges: Leftovers = { families: [], folder: null };
for await (const line of createInterface(process.stdin)) {
  if (line.endsWith('}')) charges = JSON.parse(line) as Leftovers;
}
await Promise.all(
  charges.families.map(({ leader, tag }) => new ProcessTree(leader, tag).end({ gently: true })),
);
if (charges.folder !== null) await removeFolder(charges.folder);
