/** A function can't be stored, so the log holds this evaluator, which tells the page and the command line so. */
export const IN_A_PROGRAM = {
  language: 'javascript',
  source: "throw new Error('This run is measured by a function in a program. Continue it there.');",
} as const;

export function isInAProgram(evaluator: object): boolean {
  return 'source' in evaluator && evaluator.source === IN_A_PROGRAM.source;
}
