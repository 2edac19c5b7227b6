import type { Direction } from '../../problem/schema';
import { textsIn } from '../table/columns';
import { marksFailures } from '../table/failures';
import { wordsOf } from '../table/notation/marks';
import { holdsNumbers } from '../table/quantities';
import type { Table } from '../table/table';
import { isObjective, type ColumnRole, type Sheet } from './sheet';

const TO_MINIMISE =
  /\b(?:latency|cost|time|duration|runtime|seconds|loss|error|errors|rmse|mse|mae|mape|logloss|wer|perplexity|energy|power|price|bytes|p\d\d)\b/;
const TO_MAXIMISE =
  /\b(?:accuracy|acc|throughput|score|f1|auc|auroc|r2|iou|miou|recall|reward|yield|speed|speedup|qps|tps|fps|strength|profit|psnr|ssim|bleu)\b/;
const PARAMETER_WORDS = /\b(?:max|min|limit|target|budget|threshold|weight|function|type|mode|steps?)\b/;
const BOOKKEEPING =
  /^(?:(?:candidate )?(?:generation|author|parents|reason|insight|insight source|insight shared|failure phase|measured|earlier failures|outdated|excluded|unmet|missed by)|distance of .+ from .+|date|day|timestamp|datetime.*|(?:created|started|finished|updated)(?: at)?|operator|user)$/;
/** The columns that the export of a noisy run adds. In any other table, such names may be the user's own. */
const ABOUT_NOISE = /(?: estimate| standard error|measurements|confirmation|run verdict)$/;
const COUNTER =
  /^(?:(?:candidate |trial |run |experiment )?(?:id|no|nr|number|name)|index|trial|run|row|experiment|column 1|unnamed 0|)$/;
/** A date such as 2026-03-02, 02.03.2026 or 3/2/2026, with any time after it. */
const DATE = /^(?:20\d\d-\d\d-\d\d|\d\d?([./])\d\d?\1(?:20\d\d))(?:[ T]\d\d?:\d\d.*)?$/;
const FEEDBACK = /^(?:feedback|notes?|comments?|remarks?)$/;

export function guessGoal(name: string): Direction | undefined {
  const words = wordsOf(name);
  return TO_MINIMISE.test(words) ? 'min' : TO_MAXIMISE.test(words) ? 'max' : undefined;
}

/** Whether a number of this name is more likely measured than chosen, as "val/top1" is and "loss_weight" is not. */
export function namesResult(name: string): boolean {
  const isOfSplit = /^(?:train|val|valid|validation|eval|test)\//.test(name);
  return isOfSplit || (!PARAMETER_WORDS.test(wordsOf(name)) && guessGoal(name) !== undefined);
}

/** Guesses each column's role from its name. `groups` says under which key of its record a column stood. */
export function guessRoles(
  table: Table,
  groups: ReadonlyMap<string, string>,
): Pick<Sheet, 'roles' | 'declared'> {
  const sample = { ...table, rows: table.rows.slice(0, 1000) };
  const holdsParameters = (group: string): boolean => /^(?:config|param)/.test(group);
  const grouped = [...groups.values()].some(holdsParameters);
  const numeric: boolean[] = [];
  // A sign after the name is a common way to mark an objective.
  const declared = table.columns.some((name) => /\w[+-]$/.test(name));
  // In Paretoscope's own export, the numbers after this column are metrics.
  const provenanceEnd = table.columns.findLastIndex((name) => /^(?:candidate_)*insight_source$/.test(name));
  const isNoisyExport = table.columns.includes('run_verdict');
  // A first column without a name is an index only beside columns that have names.
  const isHeaderless = table.columns.every((name) => /^column \d+$/.test(name));
  const roles = table.columns.map((name, index): ColumnRole => {
    const texts = textsIn(sample, index).filter((text) => text !== null);
    numeric[index] = holdsNumbers(texts);
    const [words, group] = [wordsOf(name), groups.get(name)];
    if (group && holdsParameters(group)) return 'parameter';
    if (group === 'metrics' && [...groups.values()].includes('objectives')) return 'metric';
    if (group) return numeric[index] ? (guessGoal(name) ?? 'objective') : 'ignore';
    if (provenanceEnd >= 0 && index > provenanceEnd && numeric[index]) return 'metric';
    if (
      provenanceEnd < 0
        ? marksFailures(name, texts)
        : words.endsWith('failure message') || words === 'failure'
    )
      return 'failure';
    if (FEEDBACK.test(words)) return 'feedback';
    if (grouped && ![...groups.values()].every(holdsParameters)) return 'ignore';
    if (table.rows.every(({ cells }) => cells[index] === null) || BOOKKEEPING.test(words)) return 'ignore';
    // Dates that recur may be the versions of something that was varied.
    const areDates = texts.length > 3 && texts.every((text) => DATE.test(text));
    if (areDates && new Set(texts).size === texts.length) return 'ignore';
    if (isNoisyExport && ABOUT_NOISE.test(words)) return 'ignore';
    if (!isHeaderless && COUNTER.test(words) && new Set(texts).size === texts.length) return 'ignore';
    if (declared) return /\w-$/.test(name) ? 'min' : /\w\+$/.test(name) ? 'max' : 'parameter';
    const goal = numeric[index] && !PARAMETER_WORDS.test(words) ? guessGoal(name) : undefined;
    return goal ?? (grouped ? 'ignore' : 'parameter');
  });
  // Paretoscope's own export has the objectives after the parameters, so the last of them all is an objective.
  const lastOwn = table.columns.findLastIndex(
    (name, index) =>
      index < provenanceEnd && numeric[index] && roles[index] !== 'ignore' && name !== 'stopped_at',
  );
  if (roles[lastOwn] === 'parameter') roles[lastOwn] = 'objective';
  const last = roles.findLastIndex((role, index) => role === 'parameter' && numeric[index]);
  return { declared, roles: roles.some(isObjective) || last < 0 ? roles : roles.with(last, 'objective') };
}
