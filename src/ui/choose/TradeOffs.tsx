import type { ReactNode } from 'react';
import { neighboursOf } from '../../analysis/preferences';
import { axisName } from '../../formats/chart/axes';
import { meetsLimits } from '../../problem/objectives';
import type { ValidCandidate } from '../../run/candidate';
import { validSeeds } from '../../run/noise/claim';
import { validById } from '../../run/state/candidates';
import { CandidateLinks } from '../candidates/CandidateLinks';
import { Change } from '../candidates/Change';
import { FiguresTable } from '../controls/figures/FiguresTable';
import { Panel } from '../controls/Panel';
import { formatNumber } from '../controls/format';
import type { Moment } from '../run/moment';
import { useView } from '../run/view';

/** What each step along the front would gain and give up, and what the pick gains on the seeds. */
export function TradeOffs({ moment: { state, front, best, preferences } }: { moment: Moment }): ReactNode {
  const selected = useView((view) => view.selected);
  const base = validById(state, selected) ?? best;
  if (!base) return null;
  const { objectives } = state.problem;
  const seeds = validSeeds(state)
    .filter(({ id, outdated }) => id !== base.id && !outdated)
    .slice(0, 3);
  const pastLimit = (other: ValidCandidate): ReactNode =>
    !meetsLimits(objectives, other.objectives, preferences.limits) && (
      <span className="faint">past a limit</span>
    );
  const row = (
    title: ReactNode,
    candidate: ValidCandidate,
    from?: ValidCandidate,
    to = candidate,
  ): ReactNode => (
    <tr key={`${candidate.id} ${from?.id}`} className={from ? undefined : 'chosen'}>
      <th scope="row">
        <span className="row">
          <CandidateLinks ids={[candidate.id]} /> {title}
        </span>
      </th>
      {objectives.map((objective) => {
        const [before = NaN, after = NaN] = [from, to].map((one) => one?.objectives[objective.name]);
        return (
          <td key={objective.name}>
            {from === candidate && <span className="faint">{formatNumber(before)} → </span>}
            {formatNumber(after)} {from && <Change from={before} to={after} objective={objective} />}
          </td>
        );
      })}
    </tr>
  );
  const heading = (text: string): ReactNode => (
    <tr>
      <th scope="colgroup" colSpan={objectives.length + 1} className="faint">
        {text}
      </th>
    </tr>
  );
  const neighbours = neighboursOf(base, front);
  return (
    <Panel title="Trade-offs">
      <FiguresTable
        className="trade-offs"
        label="Neighbours and seeds"
        header={['Candidate', ...objectives.map(axisName)]}
      >
        {row(base.id === best?.id ? 'the pick' : 'selected', base)}
        {neighbours.length > 0 && heading('What a neighbour on the front gains and gives up')}
        {neighbours.map((other) => row(pastLimit(other), other, base))}
        {seeds.length > 0 && heading(`What candidate ${base.id} gains on the seed`)}
        {seeds.map((seed) => row('seed', seed, seed, base))}
      </FiguresTable>
    </Panel>
  );
}
