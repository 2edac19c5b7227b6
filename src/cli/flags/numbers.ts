import { InvalidArgumentError } from 'commander';
import type { EnteredResult } from '../../engine/manual';
import type { Values } from '../../problem/objectives';

type Parser = (text: string) => number;

function numberWhere(what: string, holds: (value: number) => boolean): Parser {
  return (text) => {
    const value = text.trim() === '' ? NaN : Number(text);
    if (!Number.isFinite(value) || !holds(value)) throw new InvalidArgumentError(`It must be ${what}.`);
    return value;
  };
}

export const port = numberWhere(
  'a port from 0 to 65535',
  (value) => Number.isInteger(value) && value >= 0 && value < 65536,
);

export function wholeFrom(least: number): Parser {
  return numberWhere(
    `a whole number, ${least} or more`,
    (value) => Number.isSafeInteger(value) && value >= least,
  );
}

/** Gathers ids that are given as separate arguments, or with commas between them. */
export function candidateIds(text: string, earlier: true | readonly number[] = []): number[] {
  return [...(earlier === true ? [] : earlier), ...text.split(',').filter(Boolean).map(wholeFrom(1))];
}

/** Gathers results as ids are gathered. `3` is all of candidate 3's results, and `3:2` is its second. */
export function enteredResults(text: string, earlier: readonly EnteredResult[] = []): EnteredResult[] {
  const named = text
    .split(',')
    .filter(Boolean)
    .map((one): EnteredResult => {
      const [candidate = 0, number, more] = one.split(':').map(wholeFrom(1));
      if (more !== undefined) throw new InvalidArgumentError('It must be ID or ID:MEASUREMENT, such as 3:2.');
      return number === undefined ? candidate : { candidate, measurement: number - 1 };
    });
  return [...earlier, ...named];
}

/** Gathers each NAME=VALUE. A name may itself hold "=". */
export function target(text: string, earlier: false | Values = {}): Values {
  const at = text.lastIndexOf('=');
  if (at < 1) throw new InvalidArgumentError('It must be NAME=VALUE, such as latency=200.');
  return {
    ...earlier,
    [text.slice(0, at).trim()]: numberWhere('NAME=VALUE, with a number', () => true)(text.slice(at + 1)),
  };
}
