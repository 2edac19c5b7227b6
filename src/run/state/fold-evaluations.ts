import {
  isPending,
  isValid,
  type Candidate,
  type Failure,
  type Outcome,
  type PendingCandidate,
} from '../candidate';
import type { EventOf } from '../log/events';
import { candidateById } from './candidates';
import type { Draft } from './draft';
import { placeAmong, updateCandidate } from './fold-candidates';
import { leaveFront } from './fold-front';

/** Reserves the evaluations, and withdraws the results of the candidates and their twins until those are made. */
export function queueAgain(draft: Draft, event: EventOf<'candidates-requeued'>): void {
  const withdrawn: number[] = [];
  for (const { candidate, twins } of event.candidates) {
    const old = candidateById(draft, candidate);
    if (!old || isPending(old) || old.measurements.length === 0) {
      throw new Error(`Candidate ${candidate} has no measurement to make again.`);
    }
    const { measurements, failures } = event.withdrawn ? takenBack(draft, old) : oneMore(draft, old);
    draft.requeued.set(candidate, twins);

    for (const id of twins) {
      if (candidateById(draft, id)?.sameAs !== candidate) {
        throw new Error(`Candidate ${id} does not share the result of candidate ${candidate}.`);
      }
    }
    for (const id of [candidate, ...twins]) {
      updateCandidate(draft, id, (each) => queued(each, id === candidate ? measurements : [], failures));
      if (isValid(old)) withdrawn.push(id);
      else draft.failed.splice(placeAmong(draft.failed, id), 1);
    }
  }
  if (withdrawn.length > 0) leaveFront(draft, withdrawn);
  draft.revisions += 1;
}

interface Remains {
  readonly measurements: readonly (Outcome | null)[];
  readonly failures: readonly Failure[];
}

function oneMore(draft: Draft, old: Candidate): Remains {
  const kept = old.measurements.map((outcome) => (outcome?.status === 'valid' ? outcome : null));
  const measurements = isValid(old) ? [...kept, null] : kept;
  draft.reservedEvaluations += measurements.filter((outcome) => outcome === null).length;
  const failures = old.measurements.flatMap((outcome) =>
    outcome?.status === 'failed' ? outcome.failure : [],
  );
  return { measurements, failures };
}

function takenBack(draft: Draft, { id, author, measurements }: Candidate): Remains {
  if (author === 'import')
    throw new Error(`Candidate ${id} was imported, so its result can't be taken back.`);
  draft.evaluations -= measurements.length;
  return { measurements: measurements.map(() => null), failures: [] };
}

function queued(
  old: Candidate,
  measurements: readonly (Outcome | null)[],
  failures: readonly Failure[],
): PendingCandidate {
  const { id, generation, round, config, author, parents, reason, rendered, artifact, sameAs } = old;
  return {
    id,
    generation,
    round,
    config,
    author,
    parents,
    reason,
    rendered,
    artifact,
    status: 'queued',
    sameAs,
    measurements,
    earlierFailures: [...old.earlierFailures, ...failures],
    feedback: null,
    insight: null,
  };
}
