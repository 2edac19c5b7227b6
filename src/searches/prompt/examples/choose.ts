import { sum } from '../../../numeric/paired';
import { randomFrom, sample } from '../../../numeric/random';
import type { Config } from '../../../problem/schema';
import { lengthOf } from '../problem/problem';
import type { DataRow } from '../problem/schema';
import {
  exampleRowsOf,
  isPerfect,
  resultOn,
  rowById,
  SEED,
  type Iteration,
  type PromptRun,
} from '../state/state';
import { canBeExample, caseKey, exampleText, withExamples } from './text';

/** One iteration looks through this many training rows, so that its time does not grow with the data. */
const MOST_CONSIDERED = 2000;
const LONGEST_READ = 4000;

/**
 * The examples of an iteration's child, which has the texts of `config`. For each row of the minibatch that the parent
 * got wrong, it gains the training row that is most like it. The minibatch's own rows are never taken, since the child
 * must prove itself on them. Where there is no room, an old example that is most like the others gives way.
 */
export function chooseExamples(
  { state, evolution }: PromptRun,
  iteration: Iteration,
  config: Config,
): DataRow[] {
  const { problem } = evolution;
  const { examples, dataset, maxLength = Infinity } = problem;
  const [parent = SEED] = iteration.parents;
  const random = randomFrom(state.settings.seed, iteration.index, 'examples');
  const minibatch = iteration.rows.map((id) => rowById(problem, id));
  const inherited = exampleRowsOf(evolution, parent);
  const pool = sample(dataset.train, Math.min(MOST_CONSIDERED, dataset.train.length), random).filter((row) =>
    canBeExample(problem, row),
  );
  const likeness = likenessAmong([...pool, ...minibatch, ...inherited], (row) => exampleText(problem, row));
  const fits = (rows: readonly DataRow[]): boolean =>
    rows.length <= (examples?.max ?? 0) && lengthOf(withExamples(problem, config, rows)) <= maxLength;

  const taken = new Set([...minibatch, ...inherited].map((row) => caseKey(problem, row)));
  const added: DataRow[] = [];
  for (const missed of minibatch.filter(({ id }) => !isPerfect(evolution, resultOn(evolution, parent, id)))) {
    const nearest = pool
      .map((row) => ({ row, like: likeness(row, missed) }))
      .sort((a, b) => b.like - a.like)
      .find(({ row }) => !taken.has(caseKey(problem, row)) && fits([...added, row]))?.row;
    if (!nearest) continue;
    added.push(nearest);
    taken.add(caseKey(problem, nearest));
  }

  const kept = sample(inherited, inherited.length, random);
  while (kept.length > 0 && !fits([...kept, ...added])) {
    const overlaps = kept.map((row) =>
      Math.max(0, ...[...kept, ...added].map((other) => (other === row ? 0 : likeness(row, other)))),
    );
    kept.splice(overlaps.indexOf(Math.max(...overlaps)), 1);
  }
  return [...inherited.filter((row) => kept.includes(row)), ...added];
}

/** How alike two of these rows are, from 0 to 1, by the words that they share. A rare word counts for more. */
function likenessAmong(
  rows: readonly DataRow[],
  textOf: (row: DataRow) => string,
): (one: DataRow, other: DataRow) => number {
  const words = new Map(rows.map((row) => [row.id, wordsIn(textOf(row))]));
  const counts = new Map<string, number>();
  for (const own of words.values()) for (const word of own) counts.set(word, (counts.get(word) ?? 0) + 1);
  // A word of one row alone is shared with none, and would only make that row seem far from all.
  const weightOf = (word: string): number => {
    const count = counts.get(word) ?? 0;
    return count > 1 ? 1 / Math.sqrt(count) : 0;
  };
  return (one, other) => {
    const [ours = new Set<string>(), theirs = new Set<string>()] = [words.get(one.id), words.get(other.id)];
    const shared = sum([...ours].filter((word) => theirs.has(word)).map(weightOf));
    return shared && shared / Math.sqrt(sum([...ours].map(weightOf)) * sum([...theirs].map(weightOf)));
  };
}

/** Chinese and Japanese have no spaces, so each of their characters counts as a word. */
function wordsIn(text: string): Set<string> {
  const spaced = text.slice(0, LONGEST_READ).replace(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu, ' $& ');
  return new Set(spaced.toLowerCase().match(/[\p{L}\p{M}\p{N}_]+/gu));
}
