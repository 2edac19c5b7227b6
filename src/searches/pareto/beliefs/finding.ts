/** A belief is untested until the results tell one way or the other, however many of them obey it. */
export type BeliefStatus = 'held' | 'refuted' | 'untested';

/** What the results say about one belief. */
export interface Finding {
  readonly status: BeliefStatus;
  /** The computed evidence, in whole sentences. */
  readonly evidence: string;
  /** The strength of the evidence in standard errors: positive for the belief, and negative against it. */
  readonly support: number;
}

export function untested(evidence: string, support = 0): Finding {
  return { status: 'untested', evidence, support };
}
