import { X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { axisName } from '../../formats/chart/axes';
import { describeMisses } from '../../problem/requirements';
import { numbersOf } from '../../run/candidate';
import { validById } from '../../run/state/candidates';
import type { RunState } from '../../run/state/state';
import { CandidateLinks } from '../candidates/CandidateLinks';
import { FiguresTable } from '../controls/figures/FiguresTable';
import { Panel } from '../controls/Panel';
import { formatNumber } from '../controls/format';
import { TEXT } from '../drafts/schemas';
import { useDraft } from '../drafts/use-draft';
import { steerRun } from '../session/commands';

export function Shortlist({ state }: { state: RunState }): ReactNode {
  const { shortlist } = state;
  const { objectives } = state.problem;
  const cell = (value?: number): string => (value === undefined ? '–' : formatNumber(value));
  const missesOf = (id: number): string => {
    const candidate = validById(state, id);
    return candidate ? describeMisses(state.problem.requirements ?? [], numbersOf(candidate)) : '';
  };
  const remove = (candidate: number): void =>
    void steerRun(state.id, { type: 'shortlist', candidate, note: null });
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
                <Note run={state.id} candidate={id} saved={note} />
              </td>
              <td>
                <button
                  className="button quiet small"
                  aria-label={`Take candidate ${id} off the shortlist`}
                  onClick={() => remove(id)}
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

/** A note goes into the log when its field is left. One that a reload cut short waits with a button. */
function Note({ run, candidate, saved }: { run: string; candidate: number; saved: string }): ReactNode {
  const [typed, setTyped, discardUsed] = useDraft(run, `shortlist.${candidate}`, TEXT);
  const [wasCutShort, setCutShort] = useState(typed !== undefined && typed.trim() !== saved);
  const save = (): void => {
    setCutShort(false);
    if (typed === undefined || typed.trim() === saved) discardUsed();
    else
      void steerRun(run, { type: 'shortlist', candidate, note: typed }).then(
        (taken) => taken && discardUsed(),
      );
  };
  return (
    <>
      <input
        className="input"
        aria-label={`Note on candidate ${candidate}`}
        placeholder="Why this one?"
        maxLength={4000}
        value={typed ?? saved}
        onChange={({ target }) => setTyped(target.value)}
        onBlur={save}
        onKeyDown={({ key }) => key === 'Enter' && save()}
      />
      {wasCutShort && (
        <p className="faint">
          Not yet in the log.{' '}
          <button className="link" onClick={save}>
            Save it
          </button>
        </p>
      )}
    </>
  );
}
