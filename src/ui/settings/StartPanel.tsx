import { Play, Plug } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { create } from 'zustand';
import { own } from '../../base/json';
import { messageOf } from '../../base/wording';
import { factsOf } from '../../problem/evaluators/kinds';
import type { Problem } from '../../problem/schema';
import { freeFormParameters } from '../../problem/space';
import { usesModel, type ProposerName } from '../../run/settings/proposers';
import { settingsWith } from '../../run/settings/settings';
import { budgetFor } from '../../searches/prompt/budget';
import { promptProblemOf } from '../../searches/prompt/problem/problem';
import { DEFAULT_EVOLUTION } from '../../searches/prompt/settings';
import { objectionTo } from '../../searches/run';
import { goTo } from '../app/route';
import { useModels } from '../connection/models';
import { editConnection } from '../connection/store';
import { Notice } from '../controls/Notice';
import { WarmStart } from '../import/WarmStart';
import { matchTrials, type PastTrials } from '../import/past-trials';
import { ServeHint } from '../served/ServeHint';
import { startRun } from '../session/commands';
import { Estimate } from './Estimate';
import { SettingsFields } from './SettingsFields';
import { FIRST_SETTINGS, formOf, settingsOf, type SettingsForm } from './form';

interface Props {
  /** Null while the text has errors, or has changed since it was read. */
  readonly problem: Problem | null;
  /** The problem as it was last read. */
  readonly shown: Problem | null;
  /** `paretoscope serve` is behind the page with this very problem. */
  readonly served?: boolean;

  /** It is a prompt problem, though it may have errors. */
  readonly evolving?: boolean;
  readonly pastTrials: PastTrials | undefined;
  readonly onPastTrials: (pastTrials: PastTrials | undefined) => void;
}

/** Kept from one problem to the next. */
const useLastForm = create(() => formOf(FIRST_SETTINGS));

const useLastPromptForm = create(() => formOf({ ...FIRST_SETTINGS, evolution: DEFAULT_EVOLUTION }));

export function StartPanel({
  problem,
  shown,
  served,
  evolving = shown?.original !== undefined,
  pastTrials,
  onPastTrials,
}: Props): ReactNode {
  const past = useMemo(() => shown && pastTrials && matchTrials(pastTrials, shown), [shown, pastTrials]);
  const needsServer = shown !== null && factsOf(shown.evaluator).needsMachine && !served;
  const { connection, prices, lacking } = useModels();
  const [chosen, setChosen] = useState<ProposerName | null>(null);
  const [starting, setStarting] = useState(false);
  const [error, setError] = useState<string | null>(null);

  const needsModel = evolving || (shown !== null && freeFormParameters(shown.parameters).length > 0);
  // A prompt's budget follows its rows until the user types one.
  const [budget, setBudget] = useState<string | null>(null);
  const [last, lastPrompt] = [useLastForm(), useLastPromptForm()];
  const suggested = shown?.original ? String(budgetFor(promptProblemOf(shown), lastPrompt)) : '';
  const [targets, setTargets] = useState<SettingsForm['targets']>({});
  const objectives = shown?.objectives ?? [];
  const form: SettingsForm = {
    ...(evolving ? { ...lastPrompt, numbers: { ...lastPrompt.numbers, budget: budget ?? suggested } } : last),
    proposer: evolving ? 'model' : (chosen ?? (needsModel ? 'model' : connection ? 'hybrid' : 'builtin')),
    targets: Object.fromEntries(objectives.map(({ name }) => [name, own(targets, name) ?? ''])),
  };
  const given = settingsOf(form, { ...FIRST_SETTINGS, ...(evolving ? prices : { price: prices.price }) });
  const objection = given && shown && objectionTo(given, shown);
  const lacksModel = evolving ? lacking : usesModel(form.proposer) && !connection ? 'main' : null;

  const start = (): void => {
    if (!problem || !given || objection || lacksModel || past?.error) return;
    setStarting(true);
    startRun(problem, settingsWith(given), past?.trials).then(
      (id) => (id === null ? setStarting(false) : goTo({ page: 'run', id })),
      (cause: unknown) => {
        setError(messageOf(cause));
        setStarting(false);
      },
    );
  };

  return (
    <form
      className="card padded stack"
      aria-label="Run settings"
      onSubmit={(event) => {
        event.preventDefault();
        start();
      }}
    >
      <SettingsFields
        form={form}
        first={['budget', 'seed']}
        objectives={objectives}
        onChange={(next) => {
          if (next.proposer !== form.proposer) setChosen(next.proposer);
          setTargets(next.targets);
          if (next.numbers.budget !== form.numbers.budget) setBudget(next.numbers.budget);
          (evolving ? useLastPromptForm : useLastForm).setState(next);
        }}
      />
      {!evolving && <WarmStart pastTrials={pastTrials} matched={past} onChange={onPastTrials} />}
      {needsServer && <ServeHint />}
      {(objection ?? error) && <Notice warm>{objection ?? error}</Notice>}
      {lacksModel && needsModel && (
        <Notice>
          {evolving
            ? 'This needs a model, to run the prompt and to rewrite it. A hosted one with your key will do, or one on your machine.'
            : 'This problem needs a model, because its candidates are text or structure.'}
        </Notice>
      )}
      {shown && given?.budget === null && given.generations === null && (
        <Notice>With no budget and no number of generations, the run goes on until you stop it.</Notice>
      )}
      {shown && given && !objection && usesModel(form.proposer) && (
        <Estimate problem={shown} settings={given} />
      )}
      {lacksModel ? (
        <button type="button" className="button primary large" onClick={() => editConnection(lacksModel)}>
          <Plug />
          Connect a model
        </button>
      ) : (
        <button
          className="button primary large"
          disabled={!shown || !given || Boolean(objection ?? past?.error) || starting || needsServer}
        >
          <Play />
          Start the run
        </button>
      )}
      {!shown && (
        <p className="faint">
          {evolving ? 'To start, it needs its data and no errors.' : 'Mend the errors below to start.'}
        </p>
      )}
    </form>
  );
}
