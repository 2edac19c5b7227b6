import { describe, expect, test } from 'vitest';
import { EvaluatorUnavailable, type Evaluator } from '../evaluators/evaluator';
import type { Config } from '../problem/schema';
import type { Outcome } from '../run/candidate';

/** Evaluators of one kind, for the objectives `latency` and `cost`. They clean up after themselves. */
export interface Specimens {
  /**
   * Obeys its config: gives `result` as its result, fails with the message `fail`, or with `hang` never answers.
   * A time limit applies only where one is given.
   */
  readonly obedient: (timeout?: number) => Required<Evaluator>;
  /** Can't start, or can't be reached. */
  readonly unavailable: () => Required<Evaluator>;
}

/** The tests that every kind of evaluator passes. */
export function describeContract(kind: string, { obedient, unavailable }: Specimens): void {
  const { signal } = new AbortController();
  // What is printed on the way, and where it is kept, differs from kind to kind.
  const measure = async (evaluator: Evaluator, config: Config, until = signal): Promise<Outcome> => ({
    ...(await evaluator.evaluate({ id: crypto.randomUUID(), config, seed: 1 }, until)),
    output: undefined,
    folder: undefined,
  });
  const valid = (latency: number): Outcome => ({ status: 'valid', objectives: { latency, cost: 2 } });
  const good = (latency: number): { result: Record<string, number> } => ({ result: { latency, cost: 2 } });
  const failure = (message: string): Outcome => ({
    status: 'failed',
    failure: { phase: 'evaluate', message },
  });

  describe(`the ${kind} evaluator keeps the contract`, () => {
    test('it gives objectives, metrics and feedback', async () => {
      const evaluator = obedient();
      await evaluator.start(signal);
      const result = { latency: 0.1 + 0.2, cost: 2, metrics: { hits: 3 }, feedback: 'naïve 🙂 "text"' };
      expect(await evaluator.inspect({ result }, signal)).not.toHaveProperty('failure');
      expect(await measure(evaluator, { result })).toEqual({
        ...valid(0.1 + 0.2),
        metrics: { hits: 3 },
        feedback: result.feedback,
      });
    });

    test('an error beside perfect objectives is a failure', async () => {
      const result = { error: 'out of memory', latency: 0, cost: 0 };
      expect(await measure(obedient(), { result })).toEqual(failure('out of memory'));
    });

    test('an objective that is not a number is a failure that names it', async () => {
      expect(await measure(obedient(), { result: { latency: 1, cost: '2' } })).toEqual(
        failure('the objective cost must be a finite number, but it is the string "2"'),
      );
    });

    test('evaluations that overlap get their own results, whatever fails beside them', async () => {
      const evaluator = obedient();
      const outcomes = await Promise.all(
        [good(1), { fail: 'too big' }, good(3)].map((config) => measure(evaluator, config)),
      );
      expect(outcomes).toEqual([valid(1), failure('too big'), valid(3)]);
    });

    test('a config that hangs times out, and the others finish', async () => {
      const evaluator = obedient(2);
      const outcomes = await Promise.all([measure(evaluator, { hang: true }), measure(evaluator, good(1))]);
      expect(outcomes).toMatchObject([{ failure: { phase: 'timeout' } }, valid(1)]);
      expect(await measure(evaluator, good(4))).toEqual(valid(4));
    });

    test("an abort rejects with the signal's reason, and the evaluator stays usable", async () => {
      const evaluator = obedient();
      await evaluator.start(signal);
      const controller = new AbortController();
      const reason = new Error('paused');
      const hanging = measure(evaluator, { hang: true }, controller.signal);
      await measure(evaluator, good(1));
      controller.abort(reason);
      await expect(hanging).rejects.toBe(reason);
      await expect(measure(evaluator, good(1), controller.signal)).rejects.toBe(reason);
      await expect(evaluator.inspect(good(1), controller.signal)).rejects.toBe(reason);
      expect(await measure(evaluator, good(5))).toEqual(valid(5));
    });

    test("one that can't start rejects, and fails no candidate", async () => {
      const evaluator = unavailable();
      await expect(evaluator.start(signal)).rejects.toBeInstanceOf(EvaluatorUnavailable);
      await expect(measure(evaluator, good(1))).rejects.toBeInstanceOf(EvaluatorUnavailable);
    });
  });
}
