import { asText, mapValues, own } from '../../base/json';
import { counted } from '../../base/wording';
import { remarksOf, type Remarks } from '../../formats/table/questions';
import { quantityOf, valuesFor } from '../../formats/trials/parameter-columns';
import { faultsIn, withDefaults } from '../../problem/config';
import type { Parameters } from '../../problem/schema';
import type { Trial } from '../../run/candidate';
import { hasValueOfEachKind, isOfKind } from '../../searches/pareto/revision/carry';

/**
 * Trials that have been read already, with their values read again for each parameter whose type has changed since.
 * The choice `128MB` then becomes a number of a parameter in MB. Throws a `TableError`.
 */
export function retyped(trials: readonly Trial[], parameters: Parameters): { trials: Trial[] } & Remarks {
  const columns = mapValues(parameters, (parameter, name) => {
    const values = trials.map(({ config }) => own(config, name));
    if (values.every((value) => value === undefined || isOfKind(parameter, value))) return undefined;
    const rows = values.map((value, row) => ({
      line: row + 1,
      cells: [value === undefined ? null : asText(value)],
    }));
    const table = { columns: [name], rows, separator: null, notes: [] };
    return valuesFor(quantityOf(name, parameter), parameter, table, 0, {});
  });
  return {
    trials: trials.map((trial, row) => ({
      ...trial,
      config: mapValues(trial.config, (value, name) => own(columns, name)?.values[row] ?? value),
    })),
    notes: remarksOf(...Object.values(columns)).notes,
  };
}

/** Says which good trials would become failures in a run, since the problem can't take their values. */
export function aboutMisfits(trials: readonly Trial[], parameters: Parameters): string[] {
  const misfits = trials
    .filter(({ outcome }) => outcome.status === 'valid')
    .map((trial) => ({ ...trial, config: withDefaults(parameters, trial.config) }))
    .filter(({ config }) => !hasValueOfEachKind(parameters, config));
  const [first] = misfits;
  if (!first) return [];
  const [fault] = faultsIn(parameters, first.config);
  return [
    `${counted(misfits.length, 'trial')} would count as failed, for a value that the problem can't take. In ${first.place}, ${fault}.`,
  ];
}
