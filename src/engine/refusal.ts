/** A command that does not suit the problem or the run's state. Nothing was recorded. */
export class RunRefused extends Error {}
