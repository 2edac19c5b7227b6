import { shorten } from '../../../../base/wording';
import { TEXT_LIMITS } from '../../../../evaluators/result';
import { versionsIn, withoutCode } from '../../../../problem/code/files';
import type { Config } from '../../../../problem/schema';
import type { Proposal } from '../../../../run/candidate';
import type { RunState } from '../../../../run/state/state';
import { applyEdits, EditRefused } from './edits';
import { shownConfig, type Plan } from './plan';
import type { CodeReply } from './reply';

/** The candidate that a reply's edits make. If they are refused, it has the code that was shown, and says why. */
export function proposalFrom(state: RunState, plan: Plan, reply: CodeReply): Proposal {
  const { parent, mate, failed } = plan;
  const shown = shownConfig(state, plan);
  const proposal: Proposal = {
    config: shown,
    author: parent ? 'model-offspring' : 'model-initial',
    parents: failed?.parents ?? [parent, mate].flatMap((one) => one?.id ?? []),
    reason: reply.idea ?? failed?.reason ?? null,
    ...(failed && { mends: failed.id }),
  };
  const config = edited(state, shown, reply);
  if (typeof config !== 'string') return { ...proposal, config };
  // A model that is asked to mend a version may start again from that version's parent.
  const afresh = failed && parent && edited(state, parent.config, reply);
  return afresh && typeof afresh !== 'string'
    ? { ...proposal, config: afresh }
    : { ...proposal, refused: shorten(config, TEXT_LIMITS.message) };
}

/** The config after the reply's changes, or the reason why they are refused. */
function edited({ problem: { parameters } }: RunState, config: Config, reply: CodeReply): Config | string {
  try {
    const versions = applyEdits(versionsIn(parameters, config), reply.edits);
    const known = Object.entries(config).filter(([name]) => Object.hasOwn(parameters, name));
    return {
      ...Object.fromEntries(known),
      ...withoutCode(parameters, reply.values),
      ...Object.fromEntries(versions.map(({ name, text }) => [name, text])),
    };
  } catch (error) {
    if (error instanceof EditRefused) return error.message;
    throw error;
  }
}
