/** The words with which a summary says what to do next. They differ between the command line and Python. */
export interface Advice {
  readonly measureInFull: string;
  readonly widenRange: string;
  readonly raiseBudget: string;
  readonly getVerdict: string;
  confirm(candidate: number, comparedWith: number, pairs: number): string;
}

export const WITH_FLAGS: Advice = {
  measureInFull: 'resume with --measure-again ID',
  widenRange: 'edit the problem\'s file, and go on with "paretoscope resume LOG --problem FILE"',
  raiseBudget: 'resume the log with a higher --budget',
  getVerdict: 'resume the log with --test',
  confirm: (candidate, comparedWith, pairs) =>
    `resume the log with --confirm ${candidate},${comparedWith} --pairs ${pairs}`,
};
