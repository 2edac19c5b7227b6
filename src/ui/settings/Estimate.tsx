import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { describeEstimate } from '../../engine/estimate';
import type { Problem } from '../../problem/schema';
import type { Settings } from '../../run/settings/settings';
import { estimateRun } from '../../searches/run';
import { searchFor } from '../../searches/table';

const TYPING_PAUSE_MS = 250;

interface Props {
  readonly problem: Problem;
  readonly settings: Omit<Settings, 'seed'>;
}

/** What a run will take. It builds real prompts, so it is worked out again only when the typing pauses. */
export function Estimate({ problem, settings }: Props): ReactNode {
  const describe = (): string => describeEstimate(estimateRun(problem, settings));
  const [text, setText] = useState(describe);
  const update = useEffectEvent(() => setText(describe()));
  const key = JSON.stringify(settings);
  useEffect(() => {
    const timer = setTimeout(update, TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [problem, key]);
  return (
    <p className="faint" aria-label="Estimate" role="note">
      {text}
      {!settings.chat &&
        (settings.price === null || ('taskPrice' in settings && settings.taskPrice === null)) &&
        ` For the cost, give ${searchFor(problem).usesTaskModel ? 'each' : 'the'} model a price.`}
    </p>
  );
}
