import { createInterface } from 'node:readline';
import { ProcessTree } from './process-tree';
import { removeFolder } from './remove';
import type { WatchedTrees } from './start-watchdog';

const [, folder] = process.argv;
let trees: WatchedTrees = [];
// Standard input ends when the program that started this one does, in whatever way.
for await (const line of createInterface(process.stdin)) {
  if (line.endsWith(']')) trees = JSON.parse(line) as WatchedTrees;
}
await Promise.all(trees.map(({ leader, tag }) => new ProcessTree(leader, tag).end({ gently: true })));
if (folder) await removeFolder(folder);
