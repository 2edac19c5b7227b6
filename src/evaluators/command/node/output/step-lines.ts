import { isRecord } from '../../../../base/json';
import { resultIn } from './printed-result';

/** A longer line is no report, and is not kept while its end is awaited. */
const LONGEST_LINE = 100_000;

/** Gives the function that takes a command's output piece by piece, and reports each line that is an object with `step`. */
export function stepLineReader(report: (step: unknown, values: unknown) => void): (text: string) => void {
  let unfinished = '';
  return (text) => {
    const lines = (unfinished + text).split('\n');
    unfinished = (lines.pop() ?? '').slice(-LONGEST_LINE);
    for (const line of lines) {
      const printed = line.includes('"step"') && resultIn(line);
      if (!isRecord(printed) || printed.step === undefined) continue;
      const { step, ...values } = printed;
      report(step, values);
    }
  };
}
