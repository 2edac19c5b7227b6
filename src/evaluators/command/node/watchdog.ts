import { createInterface } from 'node:readline';
import type { Charges } from './custody';
import { Family } from './processes';
import { removeFolder } from './remove';

// Standard input ends when the program that started this one does, in whatever way.
let charges: Charges = { families: [], folder: null };
for await (const line of createInterface(process.stdin)) {
  if (line.endsWith('}')) charges = JSON.parse(line) as Charges;
}
await Promise.all(charges.families.map(({ leader, tag }) => new Family(leader, tag).end({ gently: true })));
if (charges.folder !== null) await removeFolder(charges.folder);
