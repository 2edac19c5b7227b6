import { z } from 'zod';
import { mapValues } from '../../base/json';
import type { Values } from '../../problem/objectives';
import type { Confirmation } from '../noise/confirmation';
import type { Correction } from '../noise/state';
import type { ChangedPart, Fingerprint } from './fingerprint';

/** The line that turns one number of an earlier set-up into what the present one would measure. */
export const conversionSchema = z.object({
  setup: z.int(),
  name: z.string(),
  scale: z.number(),
  offset: z.number(),
  /** The typical distance from the line, among the candidates that were measured under both. */
  error: z.number().min(0),
});
export type Conversion = z.infer<typeof conversionSchema>;

/** What measuring candidates under two set-ups showed. It is stored as it was shown. */
export const setupVerdictSchema = z.object({
  /** The results differ by more than the noise. */
  moved: z.boolean(),
  /** The candidates that were measured under both. */
  candidates: z.array(z.int()),
  text: z.string(),
});
export type SetupVerdict = z.infer<typeof setupVerdictSchema>;

/** The run went on with a fingerprint that differed from the one before. */
export interface SetupChange {
  readonly parts: readonly ChangedPart[];
  /** The fingerprint before it. */
  readonly before: Fingerprint;
  /** The set-up on which the front rested, and the new one. */
  readonly from: number;
  readonly to: number;
  /** The evaluations that had been made by then. */
  readonly evaluations: number;
  /** The ids of the members of the front at that time. */
  readonly front: readonly number[];
  /** The estimates and the confirmations under the old set-up. They come back if the results have not moved. */
  readonly corrections: ReadonlyMap<number, Correction>;
  readonly confirmations: readonly Confirmation[];
  /** Null until the two set-ups have been compared. */
  readonly verdict: SetupVerdict | null;
}

/**
 * A set-up is all that measures a run. The first has the number 0, and a later one has the `seq` of the event that
 * recorded it. One that turns out to give the same results takes the number of the one before it.
 */
export interface SetupState {
  /** Null until one has been recorded. */
  readonly fingerprint: Fingerprint | null;
  /** The set-up that measures now. */
  readonly setup: number;
  /** The latest set-up that has given a valid result. A candidate with only earlier results is outdated. */
  readonly frontSetup: number;
  readonly setupChanges: readonly SetupChange[];
  readonly conversions: readonly Conversion[];
}

export const FIRST_SETUP: SetupState = {
  fingerprint: null,
  setup: 0,
  frontSetup: 0,
  setupChanges: [],
  conversions: [],
};

/** The latest change, as long as it is not known whether it moved the results. */
export function uncomparedChange({ setupChanges }: SetupState): SetupChange | null {
  const last = setupChanges.at(-1);
  return last && !last.verdict ? last : null;
}

export function conversionOf(
  conversions: readonly Conversion[],
  setup: number,
  name: string,
): Conversion | undefined {
  return conversions.find((one) => one.setup === setup && one.name === name);
}

/** The values of an earlier set-up in the units of the present one. A value without a conversion stays as it is. */
export function converted(conversions: readonly Conversion[], setup: number, values: Values): Values {
  return mapValues(values, (value, name) => {
    const { scale = 1, offset = 0 } = conversionOf(conversions, setup, name) ?? {};
    const result = scale * value + offset;
    return Number.isFinite(result) ? result : value;
  });
}
