import { useContext, type ReactNode } from 'react';
import { capitalised, quote } from '../../../../base/wording';
import type { Path } from '../../../../problem/checking/faults';
import { evaluatorSchema, factsOf } from '../../../../problem/evaluators/kinds';
import { Notice } from '../../../controls/Notice';
import { FormContext } from '../context';
import { standingRenames, type Mention } from './mentions';

const MOST_LINES = 8;
const inWords = new Intl.ListFormat('en-US');

/** A warning for each text under this path that still uses a parameter's old name. */
export function OldNames({ within }: { within: Path }): ReactNode {
  const { renaming, edit } = useContext(FormContext);
  return renaming.mentions
    .filter(({ path }) => within.every((part, index) => path[index] === part))
    .map((mention) => {
      const { path, place, old, now, mended } = mention;
      const replace = mended !== null && (
        <button className="button small" onClick={() => edit({ path, value: mended })}>
          Use the new name
        </button>
      );
      return (
        <Notice key={`${path.join()} ${old}`} warm action={replace}>
          {capitalised(place)} still uses {quote(old)}
          {linesOf(mention)}, but that parameter is now {quote(now)}.
        </Notice>
      );
    });
}

function linesOf({ lines }: Mention): string {
  if (lines.length === 0) return '';
  const rest = lines.length > MOST_LINES ? [`${lines.length - MOST_LINES} more`] : [];
  return ` on line${lines.length > 1 ? 's' : ''} ${inWords.format([...lines.slice(0, MOST_LINES).map(String), ...rest])}`;
}

/**
 * Beside a renamed parameter: what still uses its old name. The form can't look into a program or a service. The
 * warning shows while the name is typed, so that nothing moves under the click that leaves the field.
 */
export function RenameWarning({ name, isPending }: { name: string; isPending: boolean }): ReactNode {
  const { raw, renaming } = useContext(FormContext);
  const earlier = standingRenames(raw, renaming.renames).flatMap(([old, now]) => (now === name ? old : []));
  const evaluator = evaluatorSchema.safeParse(raw.evaluator).data;
  const facts = evaluator && factsOf(evaluator);
  const isOpaque = facts?.addressOf !== undefined || facts?.directoryOf !== undefined;
  return [...earlier, ...(isPending ? [name] : [])].map((old) => {
    const places = new Set(renaming.placesUsing(old));
    if (places.size === 0 && !isOpaque) return null;
    return (
      <p key={old} className="field-error prose" role="status">
        {places.size > 0 && `The old name ${quote(old)} is still in ${inWords.format(places)}. `}
        {isOpaque && `If your program reads ${quote(old)} from the config, change it there too. `}
        <button className="link" onClick={() => renaming.dismiss(old)}>
          Dismiss
        </button>
      </p>
    );
  });
}
