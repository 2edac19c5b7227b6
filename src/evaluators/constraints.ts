import { canonicalKey, isList, own } from '../base/json';
import { messageOf, quote, rounded, shorten } from '../base/wording';
import { deriveSeed } from '../numeric/random';
import { namesIn, neededBy } from '../problem/constraints';
import { holds, partsOf, totalOf, type ConstraintParts } from '../problem/linear/recognition';
import type { Config, Parameters, Problem } from '../problem/schema';
import { EvaluatorUnavailable, type ConstraintCheck } from './evaluator';
import { TEXT_LIMITS } from './result';
import type { Pool } from './sandbox/pool';
import { decode, type SandboxAnswer } from './sandbox/protocol';
import type { Thread } from './sandbox/thread';

/** Thousands of configs are screened at a time, so a constraint gets far less room than an evaluation. */
const STEPS = 1_000_000;
const MAX_SECONDS = 2;
const CHECKS_PER_CALL = 500;
const MOST_TERMS_SHOWN = 5;
const LONGEST_TEXT_SHOWN = 300;

/** Its linear parts are computed here, and the rest runs in the sandbox. */
interface Constraint extends ConstraintParts {
  readonly text: string;
  /** The parameters that it reads. */
  readonly reads: readonly string[];
  /** Those without which it does not apply. */
  readonly needs: readonly string[];
  readonly seesConfig: boolean;
}

/** Whether the constraint holds, or why that is not known. */
type CheckResult = boolean | string;

export function constraintCheck(problem: Problem, pool: Pool, timeout = MAX_SECONDS): ConstraintCheck {
  const seconds = Math.min(timeout, MAX_SECONDS);
  return async (configs, signal) => {
    signal.throwIfAborted();
    const constraints = problem.constraints.map((text) => constraintOf(text, problem.parameters));
    const checksByConfig = configs.map((config) =>
      constraints.map((each, index) => checkOf(each, index, config)),
    );
    const checks = [...new Set(checksByConfig.flat())].filter((check) => typeof check === 'string');
    const results = await runChecks(checks, scriptOf(constraints), pool, seconds, signal);
    return configs.map((config, row) => {
      const faults = constraints.flatMap((constraint, index) => {
        const check = checksByConfig[row]?.[index] ?? true;
        const result = typeof check === 'string' ? (results.get(check) ?? 'no answer') : check;
        return result === true ? [] : faultOf(constraint, config, result);
      });
      return faults.length > 0 ? shorten(faults.join('; '), TEXT_LIMITS.message) : null;
    });
  };
}

function constraintOf(text: string, parameters: Parameters): Constraint {
  try {
    const names = namesIn(text);
    const reads = names.reads.filter((name) => Object.hasOwn(parameters, name));
    const needs = neededBy(names, parameters);
    return { ...partsOf(text, parameters), text, reads, needs, seesConfig: names.reads.includes('config') };
  } catch (error) {
    throw new EvaluatorUnavailable(`The constraint ${text} can't be read: ${messageOf(error)}`);
  }
}

/**
 * Whether the constraint holds for the config, or else the check that the sandbox must run, as JSON. That has
 * only what the constraint can see, so configs that agree on that share a check.
 */
function checkOf(constraint: Constraint, index: number, config: Config): string | boolean {
  const { reads, needs, seesConfig, linear, rest } = constraint;
  if (needs.some((name) => own(config, name) === undefined)) return true;
  if (!linear.every((part) => holds(part, config))) return false;
  if (rest === null) return true;
  const seen = Object.entries(config).filter(([name]) => seesConfig || reads.includes(name));
  const json = canonicalKey(Object.fromEntries(seen));
  return `[${index},${json},${deriveSeed(json)}]`;
}

function scriptOf(constraints: readonly Constraint[]): string {
  // `with` takes any name, where a declaration would trip over a parameter called `class` or `max-batch`.
  const entries = constraints.map(
    ({ rest, reads }) =>
      `[${JSON.stringify(reads)}, function (config) { with (this) return (\n${rest ?? true}\n); }]`,
  );
  return `{
    const constraints = [${entries.join(',')}];
    exports.evaluate = (checks) => checks.map(([index, config, seed]) => {
      const [names, holds] = constraints[index];
      const scope = Object.create(null);
      for (const name of names) scope[name] = Object.hasOwn(config, name) ? config[name] : undefined;
      Math.random.reseed(seed);
      try {
        return Boolean(holds.call(scope, config));
      } catch (error) {
        return String(error).slice(0, 200);
      }
    });
  }`;
}

/** Checks run in batches. A batch that gives no answer is run again one by one, to find those at fault. */
async function runChecks(
  checks: readonly string[],
  script: string,
  pool: Pool,
  seconds: number,
  signal: AbortSignal,
): Promise<Map<string, CheckResult>> {
  const results = new Map<string, CheckResult>();
  const batches = Array.from({ length: Math.ceil(checks.length / CHECKS_PER_CALL) }, (_, index) =>
    checks.slice(index * CHECKS_PER_CALL, (index + 1) * CHECKS_PER_CALL),
  );
  const record = (batch: readonly string[], answer: SandboxAnswer): void => {
    if (answer.type !== 'returned' && batch.length > 1) {
      batches.push(...batch.map((check) => [check]));
      return;
    }
    const found = answer.type === 'returned' ? decode(answer.json) : [answer.message];
    batch.forEach((check, index) => {
      const result = isList(found) ? found[index] : undefined;
      if (typeof result === 'boolean' || typeof result === 'string') results.set(check, result);
    });
  };
  const work = async (thread: Thread): Promise<void> => {
    const loaded = await thread.ask({ type: 'load', script, seed: 0 }, MAX_SECONDS * 10);
    if (loaded.type !== 'returned')
      throw new EvaluatorUnavailable(`The constraints can't run: ${loaded.message}`);
    for (let batch; thread.alive && (batch = batches.pop());) {
      const json = `[[${batch.join(',')}]]`;
      record(batch, await thread.ask({ type: 'call', name: 'evaluate', json, steps: STEPS }, seconds));
    }
  };
  while (batches.length > 0) await pool.run(signal, work);
  return results;
}

function faultOf({ text, reads, linear, rest }: Constraint, config: Config, result: false | string): string {
  const values = reads.map((name) =>
    Object.hasOwn(config, name) ? `${name} = ${quote(config[name])}` : `${name} is inactive`,
  );
  // A long sum says more by its total than by its terms.
  const [only] = linear;
  if (only && linear.length === 1 && rest === null && reads.length > MOST_TERMS_SHOWN)
    values.splice(0, Infinity, `its terms add up to ${rounded(totalOf(only, config).sum, 12)}`);
  const subject = `the constraint ${shorten(text.trim().replace(/\s*\n\s*/g, ' '), LONGEST_TEXT_SHOWN)}${values.length > 0 ? ` (${values.join(', ')})` : ''}`;
  return result === false ? `breaks ${subject}` : `can't check ${subject}: ${result}`;
}
