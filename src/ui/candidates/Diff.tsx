import { useState, type ReactNode } from 'react';
import { asText, isJsonList, own } from '../../base/json';
import { shorten } from '../../base/wording';
import { axisName } from '../../formats/chart/axes';
import { hasCode } from '../../problem/code/files';
import { domainOf } from '../../problem/parameters/table';
import { isFailed, isValid, type Candidate } from '../../run/candidate';
import { validSeeds } from '../../run/noise/claim';
import { candidateById } from '../../run/state/candidates';
import { CodeDiff } from '../code/CodeDiff';
import { Field } from '../controls/Field';
import { FiguresTable } from '../controls/figures/FiguresTable';
import { formatNumber } from '../controls/format';
import { WordDiff } from '../controls/text/WordDiff';
import { ItemsDiff } from '../parameters/ItemsDiff';
import type { Moment } from '../run/moment';
import { useView } from '../run/view';
import { Change } from './Change';
import { standingOf } from './standing';

/** Two candidates side by side. The second follows the selection, and the first is its parent, the best or the seed. */
export function Diff({ moment }: { moment: Moment }): ReactNode {
  const { state, best } = moment;
  const selected = useView((view) => view.selected) ?? best?.id ?? 1;
  const [typed, setTyped] = useState<{ first?: string; second?: string; selected?: number }>({});
  const second = (typed.selected === selected ? typed.second : undefined) ?? String(selected);
  const after = candidateById(state, Number(second));
  const usual = [...(after?.parents ?? []), best?.id, ...validSeeds(state).map(({ id }) => id), 1, 2].find(
    (id) => id && id !== after?.id,
  );
  const first = typed.first ?? String(usual);
  const before = candidateById(state, Number(first));
  const error = `Give a number from 1 to ${state.candidates.length}.`;
  return (
    <>
      <div className="fields diff-fields">
        <Field
          label="From candidate"
          inputMode="numeric"
          value={first}
          error={before ? null : error}
          onChange={(text) => setTyped({ ...typed, first: text })}
        />
        <Field
          label="To candidate"
          inputMode="numeric"
          value={second}
          error={after ? null : error}
          onChange={(text) => setTyped({ ...typed, second: text, selected })}
        />
      </div>
      {before && after && <Differences pair={[before, after]} moment={moment} />}
    </>
  );
}

function Differences({ pair, moment }: { pair: readonly [Candidate, Candidate]; moment: Moment }): ReactNode {
  const { objectives, parameters } = moment.state.problem;
  const values = Object.entries(parameters).flatMap(([name, parameter]) => {
    const { encoding, items, code, show = asText } = domainOf(parameter);
    if (code) return [];
    const [before, after] = pair.map(({ config }) => own(config, name));
    const [from = '', to = ''] = [before, after].map((value) =>
      value === undefined ? 'inactive' : show(value),
    );
    const lists = items &&
      isJsonList(before) &&
      isJsonList(after) && { from: before, to: after, ordered: items.ordered };
    return { name: axisName({ name, unit: parameter.unit }), from, to, lists, long: !encoding };
  });
  const names = pair.map((one) => `#${one.id}, ${standingOf(one, moment).label.toLowerCase()}`);
  const changed = values.filter(({ from, to }) => from !== to);
  const same = values.filter(({ from, to }) => from === to).map(({ name }) => name);
  return (
    <>
      <FiguresTable label="Differences" header={['', ...names, 'Change']}>
        {objectives.map((objective) => {
          const [from, to] = pair.map((one) => (isValid(one) ? one.objectives[objective.name] : undefined));
          return (
            <tr key={objective.name}>
              <th scope="row">{axisName(objective)}</th>
              {[from, to].map((value, index) => (
                <td key={index}>{value === undefined ? '–' : formatNumber(value)}</td>
              ))}
              <td>{from !== undefined && to !== undefined && <Change {...{ from, to, objective }} />}</td>
            </tr>
          );
        })}
        {changed.map(({ name, from, to, lists, long }) => (
          <tr key={name}>
            <th scope="row" className="soft">
              {name}
            </th>
            {lists ? (
              <ItemsDiff {...lists} />
            ) : long ? (
              <td colSpan={3}>
                <WordDiff {...{ from, to }} />
              </td>
            ) : (
              <>
                <td>{from}</td>
                <td colSpan={2}>{to}</td>
              </>
            )}
          </tr>
        ))}
      </FiguresTable>
      {hasCode(parameters) && <CodeDiff parameters={parameters} from={pair[0].config} to={pair[1].config} />}
      {pair.filter(isFailed).map(({ id, failure }, index) => (
        <p key={index} className="field-error prose">
          #{id} failed: {shorten(failure.message, 400)}
        </p>
      ))}
      {same.length > 0 && <p className="faint prose">The same in both: {same.join(', ')}.</p>}
    </>
  );
}
