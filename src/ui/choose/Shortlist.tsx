import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { axisName } from '../../formats/chart/axes';
import { describeMisses } from '../../problem/requirements';
import { numbersOf } from '../../run/candidate';
import { validById } from '../../run/state/candidates';
import type { RunState } from '../../run/state/state';
import { CandidateLinks } from '../candidates/CandidateLinks';
import { FiguresTable } from '../controls/FiguresTable';
import { Panel } from '../controls/Panel';
import { formatNumber } from '../controls/format';
import { steerRun } from '../session/commands';

export function Shortlist({ state }: { state: RunState }): ReactNode {
  const { shortlist } = state;
  const { objectives } = state.problem;
  const cell = (value?: number): string => (value === undefined ? '–' : formatNumber(value));
  const missesOf = (id: number): string => {
    const candidate = validById(state, id);
    return candidate ? describeMisses(state.problem.requirements ?? [], numbersOf(candidate)) : '';
  };
  const mark = (candidate: number, note: string | null): void =>
    void steerRun(state.id, { type: 'shortlist', candidate, note });
  return (
    <Panel
      title="Shortlist"
      hint={
        shortlist.length === 0
          ? 'Press Shortlist on a candidate to keep it here, with your reasons.'
          : 'It is kept in the log, and goes into the report.'
      }
    >
      {shortlist.length > 0 && (
        <FiguresTable className="shortlist" header={['Candidate', ...objectives.map(axisName), 'Note', '']}>
          {shortlist.map(({ id, note }) => (
            <tr key={id}>
              <td>
                <CandidateLinks ids={[id]} />
                {missesOf(id) && <p className="missed">Misses {missesOf(id)}</p>}
              </td>
              {objectives.map(({ name }) => (
                <td key={name}>{cell(validById(state, id)?.objectives[name])}</td>
              ))}
              <td>
                <input
                  className="input"
                  aria-label={`Note on candidate ${id}`}
                  placeholder="Why this one?"
                  maxLength={4000}
                  defaultValue={note}
                  onBlur={({ target }) => target.value.trim() !== note && mark(id, target.value)}
                  onKeyDown={({ key, currentTarget }) => key === 'Enter' && mark(id, currentTarget.value)}
                />
              </td>
              <td>
                <button
                  className="button quiet small"
                  aria-label={`Take candidate ${id} off the shortlist`}
                  onClick={() => mark(id, null)}
                >
                  <X />
                </button>
              </td>
            </tr>
          ))}
        </FiguresTable>
      )}
    </Panel>
  );
}
