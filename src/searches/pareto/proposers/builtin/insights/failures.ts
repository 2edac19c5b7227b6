import { counted, shorten } from '../../../../../base/wording';
import { isFailed, isValid, type FailedCandidate } from '../../../../../run/candidate';
import { groupByCause, type Cause } from '../../../../../run/causes';
import type { RunState } from '../../../../../run/state/state';
import { applies, bestRule, describeRule, type Rule } from './rules';
import { shareOf } from './shares';

const MOST_CAUSES_IN_GUIDE = 8;
/** With fewer failures or valid candidates than this, a missing rule is put down to too little data. */
const ENOUGH = 8;

interface Diagnosis {
  readonly rule: Rule | null;
  readonly evidence: string;
}

/** For each failure, what sets its cause apart from the valid candidates. */
export function explainFailures(failures: readonly FailedCandidate[], state: RunState): (string | null)[] {
  const asked = new Set(failures.map(({ id }) => id));
  const texts = new Map<number, string>();
  for (const cause of causesIn(state)) {
    const members = cause.candidates.filter(({ id }) => asked.has(id));
    if (members.length === 0) continue;
    const { rule, evidence } = diagnose(cause, state);
    for (const { id, config } of members) {
      if (!rule) texts.set(id, evidence);
      else if (applies(rule, config)) texts.set(id, `Here ${describeRule(rule)}. ${evidence}`);
      else texts.set(id, `This one is an exception: in most, ${describeRule(rule)}. ${evidence}`);
    }
  }
  return failures.map(({ id }) => texts.get(id) ?? null);
}

/** A line for each of the most common causes. */
export function writeGuide(state: RunState): string | null {
  const causes = causesIn(state);
  const lines = causes.slice(0, MOST_CAUSES_IN_GUIDE).map((cause) => {
    const { rule, evidence } = diagnose(cause, state);
    const advice = rule ? `Avoid configs where ${describeRule(rule)}. ` : '';
    return `- “${shorten(cause.pattern.replace(/\s+/g, ' '), 100)}”: ${advice}${evidence}`;
  });
  const rest = causes.length - lines.length;
  if (rest > 0) lines.push(`- Not listed: ${counted(rest, 'other cause')}.`);
  return lines.length > 0 ? lines.join('\n') : null;
}

function causesIn(state: RunState): Cause[] {
  return groupByCause(state.candidates.filter(isFailed));
}

function diagnose(cause: Cause, state: RunState): Diagnosis {
  const marked = cause.candidates.map(({ config }) => config);
  const unmarked = state.candidates.filter(isValid).map(({ config }) => config);
  const failures = `${counted(marked.length, 'failure')} of this kind`;
  if (unmarked.length === 0)
    return { rule: null, evidence: `There is no valid candidate yet to compare with the ${failures}.` };

  const rule = bestRule(state.problem.parameters, { marked, unmarked });
  if (rule) {
    const hits = shareOf(rule.hits, marked.length, 'failure');
    const falseHits = shareOf(rule.falseHits, unmarked.length, 'valid candidate');
    return { rule, evidence: `That is true of ${hits} of this kind, and of ${falseHits}.` };
  }
  const valid = counted(unmarked.length, 'valid candidate');
  const evidence =
    Math.min(marked.length, unmarked.length) < ENOUGH
      ? `Too little data to see a pattern yet: ${failures}, and ${valid}.`
      : `No parameter or pair of parameters clearly separates the ${failures} from the ${valid}.`;
  return { rule, evidence };
}
