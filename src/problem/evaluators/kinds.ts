import type { z } from 'zod';
import { isRecord } from '../../base/json';
import { checkedBy } from '../checking/checked-by';
import type { Fault } from '../checking/faults';
import { javascript, python } from './code';
import { command } from './command';
import type { EvaluatorDefinition } from './definition';
import { manual } from './manual';
import { service } from './service';

/** Every kind of evaluator. The compiler demands an entry for each in `src/evaluators/open.ts` or `node/open.ts`. */
export const EVALUATOR_KINDS = { javascript, python, url: service, command, manual };

export type EvaluatorKind = keyof typeof EVALUATOR_KINDS;
export type SpecOf<Kind extends EvaluatorKind> = z.infer<(typeof EVALUATOR_KINDS)[Kind]['schema']>;
/** The kinds that only Node can run. */
export type MachineKind = {
  [Kind in EvaluatorKind]: (typeof EVALUATOR_KINDS)[Kind] extends { needsMachine: true } ? Kind : never;
}[EvaluatorKind];
/** How a problem says that its candidates are measured. */
export type EvaluatorSpec = SpecOf<EvaluatorKind>;

export const DEFAULT_TIMEOUT = 3600;

const KINDS = Object.keys(EVALUATOR_KINDS) as EvaluatorKind[];

/** The kinds in the order in which they are offered to users. */
export const OFFERED_KINDS = KINDS.toSorted(
  (a, b) => definitionOf(a).form.position - definitionOf(b).form.position,
);

export function definitionOf(kind: EvaluatorKind): EvaluatorDefinition<EvaluatorSpec> {
  return EVALUATOR_KINDS[kind];
}

/** The kinds whose keys an unchecked evaluator has. A sound one has those of exactly one. */
export function kindsIn(raw: unknown): EvaluatorKind[] {
  return isRecord(raw) ? KINDS.filter((kind) => definitionOf(kind).matches(raw)) : [];
}

export function kindOf(spec: EvaluatorSpec): EvaluatorKind {
  return kindsIn(spec)[0] ?? 'javascript';
}

/** What is known about an evaluator from its kind. Shared code asks for a fact here, and never for the kind. */
export function factsOf(spec: EvaluatorSpec): EvaluatorDefinition<EvaluatorSpec> {
  return definitionOf(kindOf(spec));
}

export const evaluatorSchema = checkedBy<EvaluatorSpec>((raw) => {
  const [kind, other] = kindsIn(raw);
  if (kind && other) return `can be of one kind only, but has the keys of both ${kind} and ${other}`;
  if (kind) return definitionOf(kind).schema;
  const keys = new Set(OFFERED_KINDS.map((each) => definitionOf(each).keys));
  const choices = new Intl.ListFormat('en-US', { type: 'disjunction' }).format(keys);
  return `${raw === undefined ? 'is missing: give' : 'must have'} ${choices}`;
});

/** The errors that an unchecked evaluator has beyond the types of its fields. */
export function checkEvaluator(raw: unknown, parameters: readonly string[]): Fault[] {
  if (!isRecord(raw)) return [];
  return kindsIn(raw).flatMap((kind) => [...(definitionOf(kind).check?.(raw, parameters) ?? [])]);
}

/** Seconds for one evaluation. */
export function timeoutOf(spec: EvaluatorSpec): number {
  return ('timeout' in spec ? spec.timeout : undefined) ?? factsOf(spec).defaultTimeout ?? DEFAULT_TIMEOUT;
}

/** How many evaluations run at once, when the run's settings ask for `wanted`. */
export function concurrencyOf(spec: EvaluatorSpec, wanted: number): number {
  return Math.min(wanted, ('concurrency' in spec ? spec.concurrency : undefined) ?? wanted);
}
