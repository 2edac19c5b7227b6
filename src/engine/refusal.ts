/** A command does not suit the problem or the state of the run. Nothing was recorded. */
export class RunRefused extends Error {}

/** Throws a `RunRefused` if there is an objection. */
export function refuseIf(objection: string | null | false | undefined): void {
  if (objection) throw new RunRefused(objection.replace(/(?<![.?])$/, '.'));
}
