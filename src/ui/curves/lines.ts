import { own } from '../../base/json';
import { thinned } from '../../numeric/thinned';
import type { Candidate } from '../../run/candidate';
import { candidateById } from '../../run/state/candidates';
import type { RunState } from '../../run/state/state';
import { reportsOf } from '../../run/steps/state';
import type { Moment } from '../run/moment';

/** Beside the front and the selected candidate, the chart has the curves of so many recent ones. */
const MOST_LINES = 150;
const MOST_POINTS = 200;

/** In the order in which they are drawn, so that the last are on top. */
export const ROLE_LABELS = {
  interrupted: 'Interrupted',
  stopped: 'Stopped early',
  finished: 'Finished',
  failed: 'Failed',
  front: 'Front',
  running: 'Running',
};
export type Role = keyof typeof ROLE_LABELS;

/** One number's learning curve for one candidate. */
export interface Line {
  readonly id: number;
  readonly role: Role;
  readonly points: readonly { readonly step: number; readonly value: number }[];
}

const ROLES: Readonly<Partial<Record<Candidate['status'], Role>>> = {
  stopped: 'stopped',
  failed: 'failed',
  running: 'running',
  queued: 'interrupted',
  dropped: 'interrupted',
};

/** The curves as far as the generation that is shown. */
export function linesOf({ state, frontIds, record }: Moment, name: string, selected: number | null): Line[] {
  const shown = [...state.curves.keys()].filter(
    (id) => (candidateById(state, id)?.generation ?? 0) <= (record?.generation ?? Infinity),
  );
  const order = Object.keys(ROLE_LABELS);
  return shown
    .filter((id, index) => index >= shown.length - MOST_LINES || frontIds.has(id) || id === selected)
    .map((id): Line => {
      const status = candidateById(state, id)?.status ?? 'valid';
      const points = thinned(reportsOf(state, id), MOST_POINTS).flatMap(({ step, values }) => {
        const value = own(values, name);
        return value === undefined ? [] : { step, value };
      });
      // A measurement by hand goes on while the run waits for it.
      const role = status === 'queued' && state.stop?.reason === 'waiting' ? 'running' : ROLES[status];
      return { id, role: frontIds.has(id) ? 'front' : (role ?? 'finished'), points };
    })
    .filter(({ points }) => points.length > 0)
    .sort((a, b) => order.indexOf(a.role) - order.indexOf(b.role));
}

/** The numbers that the first curve has, or the objectives before there is one. Those that move come first. */
export function reportedNames({ curves, problem }: RunState): string[] {
  const [{ reports } = { reports: [] }] = curves.values();
  const [first = {}, last = {}] = [reports[0]?.values, reports.at(-1)?.values];
  const objectives = problem.objectives.map(({ name }) => name);
  const names = [...new Set([...objectives, ...Object.keys(last)])];
  const isStill = (name: string): number => Number(own(first, name) === own(last, name));
  return names.sort((a, b) => isStill(a) - isStill(b));
}
