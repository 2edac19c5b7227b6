import { describeNoise } from '../../analysis/uncertainty';
import { hasRival, heldBack } from '../../searches/pareto/noise/confirm';
import { describeRemeasuring } from '../../searches/pareto/noise/progress';
import type { Run } from '../../searches/run';
import { say } from './terminal';

/** One line when the run measures a candidate again, finds noise, holds evaluations back or confirms a gain. */
export function reportNoise(run: Run): void {
  const { state } = run;
  const told = new Set<string>();
  const sayOnce = (topic: string, line: string | null): void => {
    if (line === null || told.has(topic)) return;
    told.add(topic);
    say(`  ${line}`);
  };
  run.on('remeasurements-planned', ({ candidates }) => {
    const work = candidates.length > 0 && describeRemeasuring(state);
    if (work) say(`  ${work.headline}.`);
  });
  run.on('results-estimated', () => {
    const held = heldBack(state);
    sayOnce('noise', describeNoise(state));
    sayOnce('held', held > 0 ? `${held} evaluations are held back to confirm a gain.` : null);
  });
  run.on('candidate-admitted', () => {
    if (told.has('held') && heldBack(state) === 0 && !hasRival(state))
      sayOnce('released', 'There is still no candidate to confirm, so the search uses what was held back.');
  });
  run.on('confirmation-began', ({ candidate, comparedWith, pairs }) =>
    say(
      `Confirming candidate ${candidate} against candidate ${comparedWith}, with ${pairs} fresh measurements of each.`,
    ),
  );
}
