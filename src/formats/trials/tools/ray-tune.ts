import { counted } from '../../../base/wording';
import { byPrefix, spread, textsUnder } from './cells';
import type { Ending, Tool, ToolColumn } from './contract';
import { COMPLETE, leftOut } from './endings';

const CONFIG = /^config[/.]/;
const MARK = /^(?:training_iteration|time_total_s|time_this_iter_s|logdir|experiment_tag)$/;
const SHOWN = /^(?:training_iteration|time_total_s)$/;
const OWN =
  /^(?:column 1|Unnamed: 0|trial_id|experiment_(?:id|tag)|date|timestamp|done|pid|hostname|node_ip|logdir|should_checkpoint|checkpoint_dir_name|time_this_iter_s|warmup_time|\w+_since_restore|(?:timesteps|episodes)_total|perf\/.*)$/;
const EARLIER = leftOut('report', "came before a trial's last one");
const FAILED: Ending = { status: 'failed', reason: 'the trial reported nothing to Ray Tune' };

/** What `get_dataframe()` gives, and the lines of the trials' `result.json`. */
export const rayTune: Tool = {
  name: 'Ray Tune',
  read(given) {
    if (!given.columns.some((header) => MARK.test(header))) return null;
    const table = spread(given, 'config', '/');
    if (!table.columns.some((header) => CONFIG.test(header))) return null;
    const columns = table.columns.map((header): ToolColumn => {
      const role = SHOWN.test(header) ? 'metric' : OWN.test(header) ? 'bookkeeping' : 'result';
      const column = byPrefix(header, [[CONFIG, 'parameter']]);
      return column ? { ...column, alias: column.name?.split('/').at(-1) } : { role };
    });
    const [ids, steps] = [textsUnder(table, 'trial_id', 'logdir'), textsUnder(table, 'training_iteration')];
    const lastRow = new Map(ids.map((id, row) => [id, row]));
    const trials = table.rows.map((_, row) => {
      const id = ids[row];
      const ending = id && lastRow.get(id) !== row ? EARLIER : steps[row] === null ? FAILED : COMPLETE;
      return { place: id ? `trial ${id}` : undefined, ending };
    });
    const lengths = steps.filter((_, row) => trials[row]?.ending === COMPLETE).map(Number);
    return { table, columns, trials, notes: shorterNote(lengths), emptyMayBeNone: table === given };
  },
};

/** The export does not say whether a short trial was stopped, failed, or needed no more iterations. */
function shorterNote(lengths: readonly number[]): string[] {
  const most = lengths.reduce((a, b) => Math.max(a, b), 0);
  const count = lengths.filter((length) => length < most).length;
  const note = `${counted(count, 'trial')} ended before iteration ${most}, and the last report counts as the result. To keep such trials off the front, require training_iteration to be at least ${most}.`;
  return count > 0 ? [note] : [];
}
