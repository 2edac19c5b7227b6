import { counted } from '../../../base/wording';
import { isInRegion, type FailureRule } from '../../../problem/beliefs';
import { isFailed, type Candidate } from '../../../run/candidate';
import { untested, type Finding } from './finding';

const FEWEST_FAILURES = 2;
const SHARE_TO_HOLD = 0.75;

/** A rule is refuted once most configs that meet it are valid. It holds if they fail, and more often than others. */
export function checkFailureRule({ conditions }: FailureRule, results: readonly Candidate[]): Finding {
  const inside = results.filter(({ config }) => conditions.every((region) => isInRegion(region, config)));
  if (inside.length === 0) return untested('No such config has been measured yet.');
  const failed = inside.filter(isFailed).length;
  const valid = inside.length - failed;
  const others = results.length - inside.length;
  const failedOthers = results.filter(isFailed).length - failed;
  const against = others > 0 ? `, against ${failedOthers} of ${counted(others, 'other')}` : '';
  const counts = `${failed} of ${counted(inside.length, 'such config')} failed${against}.`;
  const support = (failed - 2 * valid) / Math.sqrt(inside.length);
  if (valid > failed) return { status: 'refuted', evidence: counts, support };
  const share = failed / inside.length;
  const standsOut = others > 0 && failedOthers / others < SHARE_TO_HOLD * share;
  if (failed >= FEWEST_FAILURES && share >= SHARE_TO_HOLD && standsOut)
    return { status: 'held', evidence: counts, support };
  return untested(`${counts} That does not settle it.`, standsOut ? support : Math.min(0, support));
}
