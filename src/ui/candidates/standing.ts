import { AUTHOR_GROUP_LABELS } from '../../analysis/authors/shares';
import type { Author, Candidate } from '../../run/candidate';
import type { Stop } from '../../run/limits/stop';
import { ALLOWED_NOW, WITHDRAWN } from '../../searches/pareto/revision/fold-candidates';
import { DECLINED, WITHDRAWN_BY_USER } from '../../searches/pareto/state/guidance';
import type { Moment } from '../run/moment';

export interface Standing {
  readonly label: string;
  readonly mark: 'front' | 'dominated' | 'unmet' | 'failed' | 'pending';
  /** For sorting, from the best. */
  readonly rank: number;
}

const DROPPED_LABELS = new Map<string | undefined, string>([
  [DECLINED, 'Declined'],
  [WITHDRAWN_BY_USER, 'Withdrawn'],
  [WITHDRAWN, 'Withdrawn'],
  [ALLOWED_NOW, 'Withdrawn'],
]);

/** Where a candidate stands in the generation that is shown. */
export function standingOf(
  candidate: Candidate,
  { state, record, frontIds, best, nearest, hasPreferences }: Moment,
): Standing {
  switch (candidate.status) {
    case 'failed':
      return { label: 'Failed', mark: 'failed', rank: 5 };
    case 'dropped':
      return {
        label: DROPPED_LABELS.get(candidate.screened) ?? 'Screened out',
        mark: 'pending',
        rank: 6,
      };
    case 'excluded':
      return { label: 'Excluded', mark: 'pending', rank: 2.9 };
    case 'stopped':
      return { label: 'Stopped', mark: 'pending', rank: 2.95 };
    case 'running':
      return { label: 'Running', mark: 'pending', rank: 4 };
    case 'queued':
      return { label: queuedLabel(state.stop), mark: 'pending', rank: 4 };
    case 'valid':
      if (candidate.id === best?.id)
        return { label: hasPreferences ? 'Your pick' : 'Best', mark: 'front', rank: 0 };
      if (frontIds.has(candidate.id)) return { label: 'Front', mark: 'front', rank: 1 };
      if (candidate.generation > (record?.generation ?? 0))
        return { label: 'Later', mark: 'pending', rank: 3 };
      if (candidate.outdated) return { label: 'Outdated', mark: 'pending', rank: 2.75 };
      if (candidate.id === nearest?.id) return { label: 'Nearest', mark: 'unmet', rank: 0 };
      if (candidate.unmet.length > 0) return { label: 'Misses a limit', mark: 'unmet', rank: 2.5 };
      return { label: 'Dominated', mark: 'dominated', rank: 2 };
  }
}

function queuedLabel(stop: Stop | null): string {
  if (stop?.status === 'completed') return 'Not measured';
  return stop?.reason === 'waiting' || stop?.reason === 'approval' ? 'Waiting' : 'Queued';
}

export const AUTHOR_LABELS: Readonly<Record<Author, string>> = {
  ...AUTHOR_GROUP_LABELS,
  'model-initial': 'Model, initial',
  'model-offspring': 'Model, offspring',
};
