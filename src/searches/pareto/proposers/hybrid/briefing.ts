import { own } from '../../../../base/json';
import { rounded, shorten } from '../../../../base/wording';
import { bullets, section, sections } from '../../../../models/text/layout';
import { comparedValue, lossName } from '../../../../problem/objectives';
import type { Config, Objective } from '../../../../problem/schema';
import type { RunState } from '../../../../run/state/state';
import { writeGuide } from '../builtin/insights/failures';
import { analysePerformance } from '../builtin/insights/performance';
import { percentOf } from '../builtin/reasons';
import type { Forecast } from '../builtin/surrogate/surrogate';
import { showConfig } from '../model/prompts/evidence';

const LONGEST_TEXT = 2500;

/** What the surrogate has learnt, for the model. `picks` are what it would measure next by itself. */
export function briefingFor(
  state: RunState,
  picks: readonly { config: Config; forecast: Forecast }[],
): string {
  const findings = [analysePerformance(state), state.failed.length > 0 && writeGuide(state)];
  const lines = picks.map(
    ({ config, forecast }) =>
      `${showConfig(config, 2000)}\n  ${showForecast(state.problem.objectives, forecast)}`,
  );
  return sections(
    section(
      'What statistics find in the results',
      findings.flatMap((text) => (text ? shorten(text, LONGEST_TEXT) : [])).join('\n'),
    ),
    section(
      'What the surrogate would measure next',
      lines.length > 0
        ? `It knows the results, but nothing of the subject. Each forecast has its 80% interval. Take one of these up, \
improve on it, or ignore it.\n${bullets(lines)}`
        : '',
    ),
  );
}

function showForecast(objectives: readonly Objective[], forecast: Forecast): string {
  const { interval, chance, requirements } = forecast;
  const values = objectives.map((objective) => {
    const [median, best, worst] = [forecast.objectives, interval.best, interval.worst].map((each) =>
      rounded(comparedValue(objective, own(each, objective.name) ?? NaN)),
    ) as [number, number, number];
    return `${lossName(objective)} ${median} (${Math.min(best, worst)} to ${Math.max(best, worst)})`;
  });
  const chances = [
    chance !== null && `chance of being valid ${percentOf(chance)}%`,
    requirements && `chance of meeting the requirements ${percentOf(requirements.chance)}%`,
  ];
  return [...values, ...chances].filter(Boolean).join(', ');
}
