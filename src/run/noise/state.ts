import { z } from 'zod';
import { own } from '../../base/json';
import type { Values } from '../../problem/objectives';
import type { Problem } from '../../problem/schema';
import { validOutcomes, type ValidCandidate } from '../candidate';
import type { Confirmation, ConfirmationPlan } from './confirmation';

/** The standard deviation of one measurement, for each number that matters. A relative one is a share of the value. */
export const noiseSchema = z.record(z.string(), z.object({ size: z.number().min(0), relative: z.boolean() }));
export type Noise = z.infer<typeof noiseSchema>;

/** The estimates of a candidate's true values, and their standard errors. */
export const estimateSchema = z.object({
  candidate: z.int(),
  values: z.record(z.string(), z.number()),
  errors: z.record(z.string(), z.number().min(0)),
});
export type ResultEstimate = z.infer<typeof estimateSchema>;

/** An estimate as its distance from the candidate's means, which fades as more measurements arrive. */
export interface Correction {
  readonly shifts: Values;
  readonly errors: Values;
  /** The number of valid measurements on which it rests. */
  readonly count: number;
}

/** One measurement of one candidate. */
export interface MeasurementId {
  readonly candidate: number;
  readonly measurement: number;
}

/** The fresh measurements of two candidates, in pairs that were made one after the other. */
export interface FreshPairs extends Omit<ConfirmationPlan, 'pairs'> {
  readonly pairs: readonly (readonly [ofCandidate: number, ofComparedWith: number])[];
}

/** What a run knows about the noise in its results. */
export interface NoiseState {
  /** What two measurements of one candidate have shown. One difference is enough for `varies`. */
  readonly repeatability: 'unknown' | 'exact' | 'varies';
  /** Null until the results have been estimated, which only happens in a noisy run. */
  readonly noise: Noise | null;
  readonly corrections: ReadonlyMap<number, Correction>;
  /** Further measurements of valid candidates that are reserved and not yet made, in the order to make them. */
  readonly remeasurements: readonly MeasurementId[];
  /** The candidates that were valid when they got such measurements. */
  readonly remeasured: ReadonlySet<number>;
  /** The confirmation that is being measured. */
  readonly confirming: FreshPairs | null;
  /** The pairs behind the latest confirmation. A next one of the same two candidates adds to them. */
  readonly lastPairs: FreshPairs | null;
  readonly confirmations: readonly Confirmation[];
}

export const NO_NOISE: NoiseState = {
  repeatability: 'unknown',
  noise: null,
  corrections: new Map(),
  remeasurements: [],
  remeasured: new Set(),
  confirming: null,
  lastPairs: null,
  confirmations: [],
};

/** Whether the run treats its results as noisy. The problem's own word overrides what the run has found. */
export function isNoisy({ problem, noise }: { problem: Problem; noise: Noise | null }): boolean {
  return problem.evaluator.noisy ?? noise !== null;
}

/** The standard deviation of one measurement of this value. */
export function noiseAt(noise: Noise | null, name: string, value: number): number {
  const { size = 0, relative = false } = own(noise ?? {}, name) ?? {};
  return relative ? size * Math.abs(value) : size;
}

/** The names of the numbers that decide a run: its objectives, and whatever else is required. */
export function decidingNames({ objectives, requirements = [] }: Problem): string[] {
  return [...new Set([...objectives, ...requirements].map(({ name }) => name))];
}

/** The standard error of one of a candidate's values. It is 0 in a run without noise. */
export function errorOf(noise: Noise | null, candidate: ValidCandidate, name: string): number {
  const count = Math.max(1, validOutcomes(candidate.measurements).length);
  const plain = noiseAt(noise, name, own(candidate.means, name) ?? 0) / Math.sqrt(count);
  return own(candidate.errors ?? {}, name) ?? plain;
}
