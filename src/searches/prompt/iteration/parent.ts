import { counted } from '../../../base/wording';
import { sum } from '../../../numeric/paired';
import { sample, type Random } from '../../../numeric/random';
import { evolutionSettingsOf } from '../settings';
import { SEED, type PromptRun } from '../state/state';
import { isPerfectInTraining } from '../stops';

const EPSILON = 0.1;

/** Picks a reflection's parent, and says why. A candidate that is perfect on every training row has nothing to teach. */
export function pickParent({ state, evolution }: PromptRun, random: Random): { id: number; why: string } {
  const { selector, frontier } = evolutionSettingsOf(state.settings);
  const { unvalidated, best, prompts } = evolution;
  const canLearn = ({ id }: { id: number }): boolean => !isPerfectInTraining(evolution, id);
  if (unvalidated !== null) {
    const why = `Candidate ${unvalidated} beat its parent, so the search looks ahead from it before validating.`;
    return { id: unvalidated, why };
  }

  if (selector === 'epsilon-greedy' && random() < EPSILON) {
    const validated = prompts.filter(({ standing }) => standing === 'validated');
    const [any] = sample(validated.filter(canLearn), 1, random);
    if (any) return { id: any.id, why: `Candidate ${any.id} was drawn at random, to explore.` };
  }
  if (selector !== 'pareto' && best !== null && canLearn({ id: best }))
    return { id: best, why: `Candidate ${best} has the best mean.` };

  const leaders = evolution.leaders.filter(canLearn);
  const total = sum(leaders.map(({ leads }) => leads));
  let left = random() * total;
  const { id = SEED, leads = 0 } = leaders.find((leader) => (left -= leader.leads) < 0) ?? {};
  if (leaders.length === 1) return { id, why: `Candidate ${id} is the only leader.` };
  const criterion = frontier === 'rows' ? 'validation row' : 'objective';
  const led = frontier === 'both' ? `${leads} of the rows and objectives` : counted(leads, criterion);
  const chance = Math.round((100 * leads) / total);
  return { id, why: `Candidate ${id} leads on ${led}, which gave it a ${chance}% chance.` };
}
