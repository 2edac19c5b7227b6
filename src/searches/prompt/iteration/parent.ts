import { counted } from '../../../base/wording';
import { sum } from '../../../numeric/paired';
import { sample, type Random } from '../../../numeric/random';
import type { PromptRun } from '../context';
import { evolutionSettingsOf } from '../settings';
import { SEED } from '../state/state';
import { hasMastered } from '../stops';

const EPSILON = 0.1;

export interface Choice {
  readonly id: number;
  readonly why: string;
}

/** A candidate that is perfect on every training row is passed over, since it has nothing to reflect on. */
export function pickParent({ state, evolution }: PromptRun, random: Random): Choice {
  const { selector, frontier } = evolutionSettingsOf(state.settings);
  const { tip, best, prompts } = evolution;
  const canLearn = ({ id }: { id: number }): boolean => !hasMastered(evolution, id);
  if (tip !== null)
    return {
      id: tip,
      why: `Candidate ${tip} beat its parent, so the search looks ahead from it before validating.`,
    };

  if (selector === 'epsilon-greedy' && random() < EPSILON) {
    const [any] = sample(
      prompts.filter(({ standing }) => standing === 'validated').filter(canLearn),
      1,
      random,
    );
    if (any) return { id: any.id, why: `Candidate ${any.id} was drawn at random, to explore.` };
  }
  if (selector !== 'pareto' && best !== null && canLearn({ id: best }))
    return { id: best, why: `Candidate ${best} has the best mean.` };

  const leaders = evolution.leaders.filter(canLearn);
  const total = sum(leaders.map(({ leads }) => leads));
  let left = random() * total;
  const { id = SEED, leads = 0 } = leaders.find((leader) => (left -= leader.leads) < 0) ?? {};
  const contests = { rows: 'validation row', objectives: 'objective', both: 'row or objective' }[frontier];
  const led = frontier === 'both' ? `${leads} of the rows and objectives` : counted(leads, contests);
  return {
    id,
    why:
      leaders.length === 1
        ? `Candidate ${id} is the only leader.`
        : `Candidate ${id} leads on ${led}, which gave it a ${Math.round((100 * leads) / total)}% chance.`,
  };
}
