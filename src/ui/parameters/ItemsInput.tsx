import { ChevronLeft, ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { asText, type Json } from '../../base/json';
import type { ItemList } from '../../problem/parameters/contract';
import { Check } from '../controls/Field';
import './parameters.css';

interface Props {
  readonly items: ItemList;
  readonly list: readonly Json[];
  readonly onChange: (list: readonly Json[]) => void;
}

/** Edits the value of a permutation or a subset. Unknown items of a refused config are dropped at the first edit. */
export function ItemsInput({
  label,
  error,
  ...props
}: Props & { label: string; error: string | null }): ReactNode {
  return (
    <div className="field whole-row" role="group" aria-label={label}>
      <span className="label">{label}</span>
      {props.items.ordered ? <OrderInput {...props} /> : <SubsetInput {...props} />}
      {error && <p className="field-error">{error}</p>}
    </div>
  );
}

function SubsetInput({ items: { listed }, list, onChange }: Props): ReactNode {
  const chosen = new Set(list);
  return (
    <div className="item-checks">
      {listed.map((item) => (
        <Check
          key={item}
          label={String(item)}
          checked={chosen.has(item)}
          onChange={(isIn) => onChange(listed.filter((other) => (other === item ? isIn : chosen.has(other))))}
        />
      ))}
    </div>
  );
}

function OrderInput({ items: { listed }, list, onChange }: Props): ReactNode {
  const [dragged, setDragged] = useState<number | null>(null);
  const known = new Set<Json>(listed);
  const order = [...new Set([...list.filter((item) => known.has(item)), ...listed])];
  const move = (from: number, to: number): void => {
    if (to >= 0 && to < order.length)
      onChange(order.toSpliced(from, 1).toSpliced(to, 0, order[from] ?? null));
  };
  return (
    <ol className="item-chips movable">
      {order.map(asText).map((item, place) => (
        <li
          key={item}
          className={dragged === place ? 'accent' : undefined}
          draggable
          onDragStart={() => setDragged(place)}
          onDragEnd={() => setDragged(null)}
          onDragOver={(event) => dragged !== null && event.preventDefault()}
          onDrop={() => dragged !== null && move(dragged, place)}
        >
          <button
            type="button"
            aria-label={`Move ${item} earlier`}
            data-repeats
            aria-disabled={place === 0}
            onClick={() => move(place, place - 1)}
          >
            <ChevronLeft />
          </button>
          <span className="place" aria-hidden>
            {place + 1}
          </span>
          {item}
          <button
            type="button"
            aria-label={`Move ${item} later`}
            data-repeats
            aria-disabled={place === order.length - 1}
            onClick={() => move(place, place + 1)}
          >
            <ChevronRight />
          </button>
        </li>
      ))}
    </ol>
  );
}
