import { mean, pairedDifference } from '../../../numeric/paired';
import { scoreOf } from '../problem/problem';
import type { Verdict } from './records';
import { idsOf, resultOn, scoreOn, SEED, type Evolution } from './state';

export function verdictOn(evolution: Evolution, candidate: number): Verdict {
  const rows = idsOf(evolution.problem, 'test');
  const scoresOf = (id: number): number[] => rows.map((row) => scoreOn(evolution, id, row) ?? NaN);
  const [seed, best] = [scoresOf(SEED), scoresOf(candidate)];
  const all = [...seed, ...best];
  if (rows.length === 0 || all.some(Number.isNaN)) throw new Error('The test rows have not all been scored.');
  const shares = all.every((score) => score >= 0 && score <= 1);
  const scale = shares ? 1 : all.reduce((most, score) => Math.max(most, Math.abs(score)));
  const differences = best.map((score, row) => score - (seed[row] ?? NaN));
  const [low, high] = candidate === SEED ? [0, 0] : pairedDifference(differences, scale).interval;
  const [gain, loss] = scoreOf(evolution.problem).goal === 'max' ? [low > 0, high < 0] : [high < 0, low > 0];
  return {
    seed: mean(seed),
    best: mean(best),
    interval: shares ? [Math.max(-1, low), Math.min(1, high)] : [low, high],
    verdict: gain ? 'better' : loss ? 'worse' : 'unclear',
    candidate,
    rows: rows.length,
    errors: rows.filter((row) => [SEED, candidate].some((id) => resultOn(evolution, id, row)?.error)).length,
    reused: evolution.verdicts.length > 0,
  };
}

/** The verdict on the candidate that is the best now, if it has one. */
export function currentVerdict({ verdicts, best }: Evolution): Verdict | null {
  return verdicts.findLast(({ candidate }) => candidate === best) ?? null;
}
