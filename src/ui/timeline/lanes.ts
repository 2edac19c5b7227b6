import type { Span } from '../../run/state/evaluations';

export interface Lane {
  readonly worker: string | null;
  readonly spans: readonly Span[];
}

export function startOf({ endMs, durationMs }: Span): number {
  return Math.max(0, endMs - durationMs);
}

/** A result is logged a moment after its evaluation ended, so neighbours may seem to overlap by that much. */
const SLACK = 0.1;

/** Each worker's evaluations, in as many lanes as it had going at once. */
export function lanesOf(spans: readonly Span[]): Lane[] {
  const lanes: { worker: string | null; spans: Span[] }[] = [];
  for (const span of spans.toSorted((a, b) => startOf(a) - startOf(b))) {
    const free = lanes.find(
      ({ worker, spans: own }) =>
        worker === span.worker && (own.at(-1)?.endMs ?? 0) <= startOf(span) + SLACK * span.durationMs,
    );
    if (free) free.spans.push(span);
    else lanes.push({ worker: span.worker, spans: [span] });
  }
  return lanes.sort((a, b) => (a.worker ?? '').localeCompare(b.worker ?? '', 'en', { numeric: true }));
}
