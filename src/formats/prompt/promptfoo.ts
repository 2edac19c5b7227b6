import { quote } from '../../base/wording';
import type { ScorerType } from '../../searches/prompt/problem/schema';
import { TableError } from '../table/table';

/** A check is a word before a colon, perhaps with a threshold. Those that take no value may stand alone. */
const CHECK = /^([a-z][a-z-]*)(?:\([\d.]+\))?:\s*([^]*)$|^((?:not-)?(?:is|contains)-[a-z-]+)$/;

const SCORER_FOR = new Map<string, ScorerType>([
  ['equals', 'exact'],
  ['contains', 'contains'],
  ['icontains', 'contains'],
  ['contains-any', 'contains'],
  ['icontains-any', 'contains'],
  ['regex', 'regex'],
]);

/** promptfoo keeps a test's check in a column `__expected`, or its checks in `__expected1` and so on. */
export function isCheckColumn(name: string): boolean {
  return /^__expected\d*$/.test(name);
}

/** The answer in a cell such as `icontains: paris`. Throws a `TableError` if the scorer does not make that check. */
export function answerInCheck(cell: string, scorer: ScorerType | undefined, line: number): string {
  const [, withValue, value = '', alone] = CHECK.exec(cell) ?? [];
  const check = withValue ?? alone;
  if (check === undefined || /^https?$/.test(check)) return cell;
  const fitting = SCORER_FOR.get(check);
  if (fitting && fitting === scorer)
    return check.endsWith('-any') ? JSON.stringify(value.split(',').map((item) => item.trim())) : value;
  const advice = fitting
    ? `needs the metric ${quote(fitting)}. One metric scores all rows`
    : 'no metric here makes. Write the plain answer, or score with code';
  throw new TableError(`the cell holds promptfoo's check ${quote(check)}, which ${advice}.`, line);
}
