import { expect, it } from 'vitest';
import { hypervolume } from '../pareto/hypervolume';
import { fromPoint, toPoint } from '../problem/objectives';
import { isValid } from '../run/candidate';
import { FORMAT_VERSION } from '../run/log/versions';
import { settingsWith } from '../run/settings/settings';
import { snapshot } from '../run/state/draft';
import { apply, fold } from '../searches/fold';
import { PROBLEM } from '../test-support/runs';
import { historyOf } from './history';
import { resultOf } from './result';
import { frontAmong } from '../pareto/dominance';
import { mostBalanced } from '../pareto/minimax';
import fc from 'fast-check';

/** A run that is written event by event, with one generation for each call of `add`. */
function writtenRun(axes: number, reference?: number) {
  const objectives = ['a', 'b', 'c', 'd'].slice(0, axes).map((name) => ({ name, goal: 'min' as const }));
  const given = reference && { reference: { point: fromPoint(objectives, Array(axes).fill(reference)) } };
  const problem = { ...PROBLEM, objectives, ...given };
  const draft = fold([
    {
      seq: 0,
      time: 0,
      type: 'run-created',
      format: FORMAT_VERSION,
      id: '',
      problem,
      settings: settingsWith({}),
    },
  ]);
  const write = (event) => apply(draft, { ...event, seq: draft.seq + 1, time: 0 });
  const finish = (candidate: number, point: number[]) => {
    const { generation, measurements } = draft.candidates[candidate - 1]!;
    const outcome = { status: 'valid', objectives: fromPoint(objectives, point) } as const;
    write({
      type: 'evaluation-finished',
      generation,
      candidate,
      measurement: measurements.length - 1,
      outcome,
      durationMs: 0,
    });
  };
  const add = (points: number[][]) => {
    const place = { generation: draft.generations.length + 1, round: 0 };
    write({ type: 'round-proposed', ...place, kind: 'offspring', proposals: [], unreadable: null });
    for (const point of points) {
      const candidate = draft.candidates.length + 1;
      const proposal = { config: { x: candidate }, author: 'random' as const, parents: [], reason: null };
      write({
        type: 'candidate-admitted',
        ...place,
        candidate,
        ...proposal,
        verdict: { type: 'measure', evaluations: 1 },
      });
      finish(candidate, point);
    }
  };
  const again = (candidate: number, point: number[]) => {
    write({ type: 'candidates-requeued', candidates: [{ candidate, twins: [] }] });
    finish(candidate, point);
  };
  return { draft, add, again };
}

it('the front and the history are those worked out from scratch, after each generation and changed mean', () => {
  const point = fc.array(fc.integer({ min: 0, max: 6 }), { minLength: 4, maxLength: 4 });
  const steps = fc.array(fc.tuple(fc.array(point, { minLength: 1, maxLength: 8 }), fc.nat(), point), {
    maxLength: 8,
  });
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 4 }),
      fc.constantFrom(undefined, 5),
      steps,
      (axes, given, steps) => {
        const { draft, add, again } = writtenRun(axes, given);
        const check = () => {
          const valid = draft.candidates.filter(isValid);
          expect(draft.front).toEqual(frontAmong(valid));
          const { reference, generations } = historyOf(snapshot(draft));
          for (const record of generations) {
            const front = frontAmong(valid.filter(({ generation }) => generation <= record.generation));
            const inside = front.filter(({ point }) => point.every((value) => value <= (given ?? Infinity)));
            expect([record.front, record.frontSize, record.best]).toEqual([
              front,
              front.length,
              mostBalanced(inside.length > 0 ? inside : front),
            ]);
            const volume = hypervolume(
              front.map((member) => member.point),
              toPoint(draft.problem.objectives, reference!.point),
            );
            expect(record.hypervolume).toBeCloseTo(volume, 8);
          }
          expect(generations.at(-1)?.evaluations).toBe(draft.evaluations);
        };
        for (const [points, pick, other] of steps) {
          add(points);
          check();
          const among = pick % 2 ? draft.front : draft.candidates;
          again(among[pick % among.length]!.id, other);
          check();
        }
      },
    ),
    { seed: 7, numRuns: 100 },
  );
});

it('a later history shares the fronts of the generations that did not change', () => {
  const { draft, add } = writtenRun(2);
  add([[1, 2]]);
  const [before] = historyOf(snapshot(draft)).generations;
  add([[2, 1]]);
  expect(historyOf(snapshot(draft)).generations[0]?.front).toBe(before!.front);
});

it('measuring each member again as it comes onto the front takes a few looks at each candidate, not one a time', () => {
  const { draft, add, again } = writtenRun(1);
  add(Array.from({ length: 1000 }, (_, index) => [(index * 617) % 1000]));
  let looks = 0;
  draft.candidates = new Proxy(draft.candidates, { get: (list, key) => (looks++, Reflect.get(list, key)) });
  for (let count = 0; count < 1000; count++) again(draft.front[0]!.id, [5000]);
  expect(draft.front).toMatchObject([{ point: [2500] }]);
  expect(looks).toBeLessThan(100_000);
});

it('a front of two objectives that holds every candidate takes close to linear work to fold and report', () => {
  const readsFor = (count: number): number => {
    const { draft, add } = writtenRun(2);
    const points = Array.from({ length: count }, (_, index) => [
      (index * 617) % count,
      -((index * 617) % count),
    ]);
    let reads = 0;
    for (let first = 0; first < count; first += 8) {
      add(points.slice(first, first + 8));
      for (const candidate of draft.candidates.slice(first).filter(isValid)) {
        const { point } = candidate;
        Object.defineProperty(candidate, 'point', { get: () => (reads++, point) });
      }
    }
    expect(resultOf(draft).generations.at(-1)?.frontSize).toBe(count);
    return reads;
  };
  expect(readsFor(1600) / readsFor(400)).toBeLessThan(6);
});
