import { asText } from '../../../base/json';
import { shorten } from '../../../base/wording';
import { inputsOf, scoreOf } from '../../../searches/prompt/problem/problem';
import type { Part } from '../../../searches/prompt/problem/schema';
import { meritOf, resultOn, type Evolution, type Prompt } from '../../../searches/prompt/state/state';

export interface Cell {
  /** Null with an error. */
  readonly score: number | null;
  /** From 0 for the grid's worst score to 1 for its best. */
  readonly merit: number;
  /** No candidate did better on this row, and some did worse. */
  readonly leads: boolean;
}

export interface GridRow {
  readonly id: string;
  readonly text: string;
  readonly contested: boolean;
  readonly cells: readonly (Cell | null)[];
}

const MOST_COLUMNS = 80;

/** The scores on one part of the rows, of the candidates up to an iteration. */
export function gridOf(
  evolution: Evolution,
  part: Part,
  iteration: number,
): { columns: Prompt[]; rows: GridRow[]; hidden: number } {
  const { problem, prompts, iterations, worst } = evolution;
  const objective = scoreOf(problem);
  const data = problem.dataset[part];
  const all = prompts.filter(
    ({ id, iteration: born }) => born <= iteration && data.some((row) => resultOn(evolution, id, row.id)),
  );
  const leaders = iterations[iteration]?.leaders.map(({ id }) => id) ?? [];
  const columns = all.filter(
    ({ id }, index) => index === 0 || index >= all.length - MOST_COLUMNS || leaders.includes(id),
  );
  const results = data.map((row) => columns.map(({ id }) => resultOn(evolution, id, row.id)));
  const merit = ({ score }: { score: number | null }): number => meritOf(objective, score ?? worst);
  const merits = results.map((row) => row.flatMap((result) => (result ? merit(result) : [])));
  const low = merits.reduce((least, row) => Math.min(least, ...row), meritOf(objective, worst));
  const high = merits.reduce((most, row) => Math.max(most, ...row), low);
  const rows = data.map(({ id, fields }, index): GridRow => {
    const [top, bottom] = [Math.max(...(merits[index] ?? [])), Math.min(...(merits[index] ?? []))];
    return {
      id,
      text: shorten(Object.values(inputsOf(problem, fields)).map(asText).join(' · '), 160),
      contested: top > bottom,
      cells: (results[index] ?? []).map((result) =>
        result
          ? {
              score: result.score,
              merit: high > low ? (merit(result) - low) / (high - low) : 0,
              leads: top > bottom && merit(result) === top,
            }
          : null,
      ),
    };
  });
  return { columns, rows, hidden: all.length - columns.length };
}
