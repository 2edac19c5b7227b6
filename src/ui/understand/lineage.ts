import type { Candidate } from '../../run/candidate';

/** A candidate's place in the tree of parents and children. */
export interface LineageNode {
  readonly candidate: Candidate;
  /** One more than that of its deepest parent that is shown. */
  readonly depth: number;
  readonly row: number;
  /** It is the candidate in focus, or an ancestor or a descendant of it. */
  readonly inLine: boolean;
}

/** Every candidate with a parent or a child. If those are more than `most`, only the nearest ancestors and descendants of `focus`. */
export function lineageOf(
  candidates: readonly Candidate[],
  focus: number,
  most: number,
): { nodes: LineageNode[]; omitted: number } {
  const children = new Map<number, number[]>();
  for (const { id, parents } of candidates) {
    for (const parent of parents) {
      if (!children.has(parent)) children.set(parent, []);
      children.get(parent)?.push(id);
    }
  }
  const reach = (next: (id: number) => readonly number[]): number[] => {
    const found = new Set([focus]);
    for (const id of found) for (const other of next(id)) found.add(other);
    return [...found].slice(0, most / 2);
  };
  const line = new Set([
    ...reach((id) => candidates[id - 1]?.parents ?? []),
    ...reach((id) => children.get(id) ?? []),
  ]);
  const related = candidates.filter(({ id, parents }) => parents.length > 0 || children.has(id));
  const shown = related.length <= most ? related : related.filter(({ id }) => line.has(id));

  const depths = new Map<number, number>();
  const columns: Candidate[][] = [];
  for (const candidate of shown) {
    const depth = Math.max(-1, ...candidate.parents.map((id) => depths.get(id) ?? -1)) + 1;
    depths.set(candidate.id, depth);
    (columns[depth] ??= []).push(candidate);
  }
  // Children sit level with their parents where there is room, which keeps most lines from crossing.
  const rows = new Map<number, number>();
  const nodes = columns.flatMap((column, depth) => {
    let free = 0;
    return column
      .map((candidate) => ({
        candidate,
        wanted: Math.min(...candidate.parents.map((id) => rows.get(id) ?? Infinity)),
      }))
      .sort((a, b) => a.wanted - b.wanted || 0)
      .map(({ candidate, wanted }) => {
        const row = Math.max(free, depth === 0 ? 0 : wanted);
        free = row + 1;
        rows.set(candidate.id, row);
        return { candidate, depth, row, inLine: line.has(candidate.id) };
      });
  });
  return { nodes, omitted: related.length - shown.length };
}
