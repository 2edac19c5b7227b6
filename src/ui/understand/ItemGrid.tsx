import type { CSSProperties, ReactNode } from 'react';
import { isJsonList, own, type Json } from '../../base/json';
import { rounded } from '../../base/wording';
import { axisName } from '../../formats/chart/axes';
import type { Item, ItemList } from '../../problem/parameters/contract';
import { isEligible, type Candidate } from '../../run/candidate';
import { CandidateLinks } from '../candidates/CandidateLinks';
import { textOn } from '../chart/axis-text';
import { Panel } from '../controls/Panel';
import { rankedBy, type ScatterData } from './scaled-axis';
import { useAxisSelect } from './scatter/use-axis-select';

interface Props extends Pick<ScatterData, 'state' | 'objectives'> {
  readonly name: string;
  readonly items: ItemList;
}

const MOST_ROWS = 15;
const MOST_COLUMNS = 60;

/** The best values of a permutation or a subset, with a row for each candidate and a column for each item. */
export function ItemGrid({ state, objectives, name, items: { listed, ordered } }: Props): ReactNode {
  const [objective, picker] = useAxisSelect(`Objective for ${name}`, objectives);
  if (!objective) return null;
  const { axis } = objective;
  const ranked = rankedBy(state, axis, isEligible).flatMap((id) => {
    const candidate = state.candidates[id - 1];
    const list = candidate && own(candidate.config, name);
    return candidate && isJsonList(list) ? { candidate, list } : [];
  });
  if (ranked.length === 0) return null;
  const best = ranked.slice(0, Math.min(MOST_ROWS, Math.ceil(ranked.length / 2)));
  const rest = ranked.slice(best.length);
  const [inBest, inRest] = [best, rest].map((rows) =>
    averages(
      listed,
      ordered,
      rows.map(({ list }) => list),
    ),
  );
  const sign = ordered ? 1 : -1;
  const columns = listed
    .toSorted((a, b) => sign * ((inBest?.get(a) ?? 0) - (inBest?.get(b) ?? 0)))
    .slice(0, MOST_COLUMNS);
  const footer = (title: string, values?: ReadonlyMap<Item, number>): ReactNode => (
    <tr>
      <th scope="row" colSpan={2}>
        {title}
      </th>
      {columns.map((item) => (
        <td key={item}>
          {ordered
            ? rounded(values?.get(item) ?? NaN, 2)
            : `${Math.round(100 * (values?.get(item) ?? NaN))}%`}
        </td>
      ))}
    </tr>
  );
  const meaning = ordered
    ? 'Each cell is the place of an item, and the earlier, the stronger the blue.'
    : 'A filled cell is an item that is included.';
  const shown =
    columns.length < listed.length ? ` ${columns.length} of the ${listed.length} items are shown.` : '';
  return (
    <Panel
      title={`The best ${ordered ? 'orders' : 'subsets'} of ${name}`}
      hint={`The best candidates by ${axis.name} come first. ${meaning}${shown}`}
      tools={picker}
    >
      <div className="scroller" tabIndex={0} role="group" aria-label={`Items of ${name}`}>
        <table className="item-grid figures">
          <thead>
            <tr>
              <th scope="col">#</th>
              <th scope="col">{axisName(axis)}</th>
              {columns.map((item) => (
                <th key={item} scope="col" className="item" title={String(item)}>
                  <span>{item}</span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {best.map(({ candidate, list }) => (
              <Row
                key={candidate.id}
                {...{ candidate, list, columns, ordered }}
                result={textOn(axis, axis.valueOf(candidate))}
              />
            ))}
          </tbody>
          <tfoot>
            {footer(`${ordered ? 'Mean of' : 'In'} these ${best.length}`, inBest)}
            {rest.length > 0 && footer(`${ordered ? 'Mean of' : 'In'} the other ${rest.length}`, inRest)}
          </tfoot>
        </table>
      </div>
    </Panel>
  );
}

interface RowProps {
  readonly candidate: Candidate;
  readonly result: string;
  readonly list: readonly Json[];
  readonly columns: readonly Item[];
  readonly ordered: boolean;
}

function Row({ candidate, result, list, columns, ordered }: RowProps): ReactNode {
  return (
    <tr>
      <th scope="row">
        <CandidateLinks ids={[candidate.id]} />
      </th>
      <td className="result">{result}</td>
      {columns.map((item) => {
        const place = list.indexOf(item);
        const strength = ordered ? 5 + (50 * (list.length - place)) / list.length : place < 0 ? 0 : 80;
        return (
          <td key={item} className="cell" style={{ '--strength': `${strength}%` } as CSSProperties}>
            {ordered ? place + 1 : <span className="unseen">{place < 0 ? 'out' : 'in'}</span>}
          </td>
        );
      })}
    </tr>
  );
}

/** Each item's mean place in the orders, or the share of the subsets that include it. */
function averages(
  listed: readonly Item[],
  ordered: boolean,
  lists: readonly (readonly Json[])[],
): Map<Item, number> {
  const totals = new Map<Json, number>();
  for (const list of lists)
    list.forEach((item, place) => totals.set(item, (totals.get(item) ?? 0) + (ordered ? place + 1 : 1)));
  return new Map(listed.map((item) => [item, (totals.get(item) ?? 0) / lists.length]));
}
