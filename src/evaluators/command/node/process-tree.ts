import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

/** Every process that a command starts inherits this variable, also one that leaves its group. */
export const TAG_VARIABLE = 'PARETOSCOPE_EVALUATION';

const LINUX = process.platform === 'linux';
/** For a program to stop its containers or release its devices. */
const GRACE_MS = 2000;
const POLL_MS = 10;

interface ProcessInfo {
  readonly pid: number;
  readonly parent: number;
  readonly group: number;
  /** With the id, it tells a process from a later one that got the same id. */
  readonly born: string;
}

/** A command and all that it has started. */
export class ProcessTree {
  /** Those that were seen, so that one is still known after its parent has gone. */
  readonly #known = new Map<number, string>();

  constructor(
    readonly leader: number,
    readonly tag: string,
  ) {}

  /** The ids of its living processes. */
  members(): number[] {
    const all = listProcesses();
    const found = all.filter(
      ({ pid, group, born }) => group === this.leader || this.#known.get(pid) === born || this.#isTagged(pid),
    );
    for (const { pid } of found)
      found.push(...all.filter((other) => other.parent === pid && !found.includes(other)));
    for (const { pid, born } of found) this.#known.set(pid, born);
    return found.map(({ pid }) => pid);
  }

  /** Whether they hold more than this much memory together. */
  exceeds(bytes: number): boolean {
    const members = this.members();
    const sum = (measure: (pid: number) => number): number =>
      members.reduce((all, pid) => all + measure(pid), 0);
    // Resident sizes are quick to read, but count a shared page once for each process.
    return sum(residentBytes) > bytes && (!LINUX || sum(proportionalBytes) > bytes);
  }

  /** Resolves when none is left. */
  async end({ gently }: { gently: boolean }): Promise<void> {
    if (process.platform === 'win32') {
      spawnSync('taskkill', ['/pid', String(this.leader), '/t', '/f']);
      return;
    }
    const start = Date.now();
    let members = this.members();
    if (gently) this.#signal(members, 'SIGTERM');
    // One that waits on a dead disk, or that now belongs to another user, can't be ended.
    while (members.length > 0 && Date.now() < start + 3 * GRACE_MS) {
      if (!gently || Date.now() > start + GRACE_MS) this.#signal(members, 'SIGKILL');
      await sleep(POLL_MS);
      members = this.members();
    }
  }

  #signal(members: readonly number[], signal: NodeJS.Signals): void {
    // The group is signalled as one, so that no fork outruns it.
    for (const id of members.length > 0 ? [-this.leader, ...members] : []) {
      try {
        process.kill(id, signal);
      } catch {
        // It has just ended.
      }
    }
  }

  #isTagged(pid: number): boolean {
    return LINUX && readAbout(pid, 'environ').includes(`${TAG_VARIABLE}=${this.tag}\0`);
  }
}

function listProcesses(): ProcessInfo[] {
  if (process.platform === 'win32') return [];
  const rows = LINUX
    ? readdirSync('/proc')
        .filter((name) => /^\d+$/.test(name))
        .map(rowFromProc)
    : rowsFromPs();
  return rows
    .filter(([, state]) => state && !state.startsWith('Z'))
    .map(([pid, , parent, group, ...born]) => ({
      pid: Number(pid),
      parent: Number(parent),
      group: Number(group),
      born: born.join(),
    }));
}

function rowFromProc(pid: string): (string | undefined)[] {
  const stat = readAbout(Number(pid), 'stat');
  // The program's name comes first, and may hold any character.
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  return [pid, ...fields.slice(0, 3), fields[19]];
}

function rowsFromPs(): string[][] {
  const table = execFileSync('ps', ['-axo', 'pid=,stat=,ppid=,pgid=,lstart='], { encoding: 'utf8' });
  return table.split('\n').map((line) => line.trim().split(/\s+/));
}

function residentBytes(pid: number): number {
  if (LINUX) return kilobytesIn(readAbout(pid, 'status'), 'VmRSS') * 1024;
  return Number(spawnSync('ps', ['-o', 'rss=', '-p', String(pid)], { encoding: 'utf8' }).stdout) * 1024;
}

function proportionalBytes(pid: number): number {
  return kilobytesIn(readAbout(pid, 'smaps_rollup'), 'Pss') * 1024 || residentBytes(pid);
}

function kilobytesIn(text: string, name: string): number {
  return Number(new RegExp(`^${name}:\\s*(\\d+)`, 'm').exec(text)?.[1] ?? 0);
}

/** Empty if the process has ended, or is another user's. */
function readAbout(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'latin1');
  } catch {
    return '';
  }
}
