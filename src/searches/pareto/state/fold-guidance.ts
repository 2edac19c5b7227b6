import { canonicalKey } from '../../../base/json';
import { faultInNarrowing } from '../../../problem/narrowing';
import type { GuidanceEvent } from '../../../run/log/events';
import { candidateById } from '../../../run/state/candidates';
import type { Draft } from '../../../run/state/draft';
import { updateCandidate } from '../../../run/state/fold-candidates';
import { awaitingApproval, DECLINED, type Guidance } from './guidance';

const DECLINED_KEPT = 20;

export function applyGuidanceEvent(draft: Draft, event: GuidanceEvent): void {
  draft.guidance = { ...draft.guidance, ...changeBy(draft, event) };
}

function changeBy(draft: Draft, event: GuidanceEvent): Partial<Guidance> {
  const { narrowings, added, shortlist, declined } = draft.guidance;
  switch (event.type) {
    case 'note-written':
      return { note: event.text };
    case 'guide-edited':
      return { guide: event.text };
    case 'candidate-added':
      return { added: [...added, { config: event.config, parents: event.parents }] };
    case 'parameter-narrowed': {
      const { name, narrowing } = event;
      const fault = narrowing && faultInNarrowing(draft.problem.parameters, name, narrowing);
      if (fault) throw new Error(`It does not fit: ${fault}.`);
      return {
        narrowings: {
          ...Object.fromEntries(Object.entries(narrowings).filter(([other]) => other !== name)),
          ...(narrowing && { [name]: narrowing }),
        },
      };
    }
    case 'aim-set':
      return { aim: event.aim };
    case 'step-asked':
      return { stepping: true };
    case 'approval-set':
      return { approvedUpTo: event.on ? draft.candidates.length : null };
    case 'candidates-reviewed':
      for (const id of event.declined) decline(draft, id);
      return {
        approvedUpTo: draft.candidates.length,
        declined: [...declined, ...event.declined].slice(-DECLINED_KEPT),
      };
    case 'shortlist-changed': {
      const { candidate: id, note } = event;
      if (!candidateById(draft, id)) throw new Error(`There is no candidate ${id}.`);
      const others = shortlist.filter((entry) => entry.id !== id);
      return { shortlist: note === null ? others : [...others, { id, note }].sort((a, b) => a.id - b.id) };
    }
    case 'run-forked':
      draft.settings = { ...draft.settings, seed: event.seed };
      return { forkedFrom: { run: event.of, generation: event.generation }, stepping: false };
  }
}

/** It gives its place in the budget back, and stays seen, so that it is not proposed again. */
function decline(draft: Draft, id: number): void {
  const candidate = awaitingApproval(draft).find((waiting) => waiting.id === id);
  if (!candidate) throw new Error(`Candidate ${id} does not wait for approval.`);
  draft.reservedEvaluations -= candidate.measurements.length;
  if (candidate.artifact !== undefined) draft.artifacts.delete(canonicalKey(candidate.artifact));
  for (const other of draft.candidates.slice(id - 1).filter((later) => (later.sameAs ?? later.id) === id)) {
    draft.unsettled.delete(other.id);
    updateCandidate(draft, other.id, (old) => ({
      ...old,
      status: 'dropped',
      measurements: [],
      screened: DECLINED,
    }));
  }
}
