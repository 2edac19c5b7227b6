import { useEffect, useState, type ReactNode } from 'react';
import { messageOf } from '../../base/wording';
import type { RunState } from '../../run/state/state';
import type { Importance } from '../../searches/pareto/proposers/builtin/surrogate/importance';
import { inWorker } from '../../worker/spawn-engine';
import { FiguresTable } from '../controls/figures/FiguresTable';
import { Notice } from '../controls/Notice';
import { Panel } from '../controls/Panel';
import { ShareBar } from '../controls/figures/ShareBar';

const FIRST_SHOWN = 12;

/** Which parameters matter, from a surrogate that a worker fits. While a run goes on, it is fitted again each time the run has grown by a fifth. */
export function Importances({ state }: { state: RunState }): ReactNode {
  const { id, candidates, stop, seq } = state;
  const [found, setFound] = useState<Importance[] | string | null>(null);
  const [all, setAll] = useState(false);
  const stage = stop ? seq : -Math.floor(Math.log(candidates.length) / Math.log(1.2));
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    inWorker((engine) => engine.importances(id), signal).then(
      setFound,
      (error: unknown) => signal.aborted || setFound(messageOf(error)),
    );
    return () => controller.abort();
  }, [id, stage]);

  const columns = Array.isArray(found) ? found : [];
  const most = (name: string): number => Math.max(...columns.map(({ shares }) => shares.get(name) ?? 0));
  const names = [...(columns[0]?.shares.keys() ?? [])].sort((a, b) => most(b) - most(a));
  return (
    <Panel
      title="Importance"
      hint="Computed: how much each parameter alone moves a surrogate's forecast, among the configs that were tried."
    >
      {typeof found === 'string' && <Notice warm>{found}</Notice>}
      {typeof found !== 'string' && names.length === 0 && (
        <p className="faint">
          {found
            ? 'It needs ten valid candidates, and a parameter with a range or choices.'
            : 'Fitting the surrogate…'}
        </p>
      )}
      {names.length > 0 && (
        <FiguresTable
          className="importances"
          label="Shares"
          header={['Parameter', ...columns.map(({ of }) => of ?? 'failing')]}
        >
          {names.slice(0, all ? undefined : FIRST_SHOWN).map((name) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              {columns.map(({ of, shares }, index) => (
                <td key={index}>
                  <ShareBar share={shares.get(name) ?? 0} warm={of === null} />
                </td>
              ))}
            </tr>
          ))}
        </FiguresTable>
      )}
      {!all && names.length > FIRST_SHOWN && (
        <button className="link" onClick={() => setAll(true)}>
          Show all {names.length}
        </button>
      )}
    </Panel>
  );
}
