import type { StopReason } from '../../run/limits/stop';
import { usesModel } from '../../run/settings/proposers';
import type { RunState } from '../../run/state/state';
import { resumeCommand } from '../logs';

const NEEDED_TO_GO_ON: Partial<Record<StopReason, string>> = {
  generations: 'a higher --generations or --budget',
  budget: 'a higher --budget',
  tokens: 'a higher --max-tokens',
  cost: 'a higher --max-cost',
  time: 'a higher --max-time',
  target: 'a harder --target, or --no-target',
  patience: 'a higher --patience, or --no-patience',
  stopped: 'a new --generations or --budget',
  converged: 'a --note or an --edit',
  approval: '--no-approval, or open the log in the page to approve them',
  waiting: '--results FILE, where FILE is this table with its results filled in',
  failure: '--no-stop-on-failure to pass over later failures',
};

/** Tells the user how to continue the run from its stop. */
export function resumeHint(path: string, { stop, settings, problem, spans }: RunState): string {
  if (problem.sealed || stop?.reason === 'exhausted' || stop?.reason === 'candidates')
    return `The run is in ${path}.`;
  const needs = [
    stop && NEEDED_TO_GO_ON[stop.reason],
    usesModel(settings.proposer) && !settings.chat && "the model's flags",
    spans.at(-1)?.worker && '--queue',
  ].filter(Boolean);
  return `To go on: ${resumeCommand(path)}${needs.length > 0 ? `, with ${needs.join(' and ')}` : ''}`;
}
