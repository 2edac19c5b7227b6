import { MessageSquare, Play, Plug } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { create } from 'zustand';
import { mapValues } from '../../base/json';
import { messageOf } from '../../base/wording';
import { factsOf } from '../../problem/evaluators/kinds';
import type { Problem } from '../../problem/schema';
import { freeFormParameters } from '../../problem/space';
import { tunedParameters } from '../../searches/pareto/proposers/code/schedule';
import { usesModel } from '../../run/settings/proposers';
import { DEFAULT_SETTINGS, settingsWith, withChanges } from '../../run/settings/settings';
import { objectionTo } from '../../searches/run';
import { SEARCHES, type AnySearch, type SearchKind } from '../../searches/table';
import { goTo } from '../app/route';
import { offerChat } from '../chat/store';
import { useModels } from '../connection/models';
import { editConnection } from '../connection/store';
import { Button } from '../controls/Button';
import { Form } from '../controls/Form';
import { Notice } from '../controls/Notice';
import { SETTING_EDITS } from '../drafts/schemas';
import { useDraft } from '../drafts/use-draft';
import { WarmStart } from '../import/WarmStart';
import { usePastTrials } from '../import/use-past-trials';
import type { ProblemDraft } from '../problem/draft';
import { ServeHint } from '../served/ServeHint';
import { startRun } from '../session/commands';
import { Estimate } from './Estimate';
import { SettingsFields, type SettingsView } from './SettingsFields';
import { errorIn, inputsFor, settingsIn, type Edits } from './form';

interface Props {
  /** Null while the text has errors, or has changed since it was read. */
  readonly problem: Problem | null;
  /** The problem as it was last read. */
  readonly shown: Problem | null;
  /** `paretoscope serve` is behind the page with this very problem. */
  readonly served?: boolean;
  /** The search that the text asks for, which is known even while it has errors. */
  readonly kind: SearchKind;
  readonly view: SettingsView;
  /** The owner of the drafts of the settings and the past trials. */
  readonly owner: string;
  readonly renames?: ProblemDraft['renames'];
}

/** The budget that the page suggests where the search has no suggestion. */
const FIRST_BUDGET = 60;

/** The edits that are carried from one problem to the next until a reload, for each search. */
const useKeptEdits = create<Partial<Record<SearchKind, Edits>>>(() => ({}));

export function StartPanel({ problem, shown, served, kind, view, owner, renames }: Props): ReactNode {
  const attached = usePastTrials(owner, shown, renames);
  const past = attached.matched;
  const needsServer = shown !== null && factsOf(shown.evaluator).needsMachine && !served;
  const { connection, chat, prices, lacking } = useModels();
  const hasModel = connection !== null || chat;
  const [starting, setStarting] = useState(false);
  const [error, setError] = useState<string | null>(null);

  const search: AnySearch = SEARCHES[kind];
  const inputs = inputsFor(search, shown);
  const keptEdits = useKeptEdits((kept) => kept[kind]);
  const [problemEdits, setProblemEdits] = useDraft(owner, `settings.${kind}`, SETTING_EDITS);
  const edits = { ...keptEdits, ...problemEdits };
  const named = settingsIn(edits, inputs, DEFAULT_SETTINGS);

  // A search's suggested budget follows the problem and that search's own settings, until the user types one.
  const ownSettings = Object.entries(named).filter(([name]) => name in search.settings);
  const suggested = shown && search.defaultSettings(shown, Object.fromEntries(ownSettings), hasModel);
  const needsModel =
    !search.usesProposers || (shown !== null && freeFormParameters(shown.parameters).length > 0);
  const hasValuesToTune =
    search.usesProposers && shown !== null && Object.keys(tunedParameters(shown)).length > 0;
  const proposer = needsModel ? (hasValuesToTune ? 'hybrid' : 'model') : hasModel ? 'hybrid' : 'builtin';
  const settings = withChanges(DEFAULT_SETTINGS, {
    proposer,
    chat,
    budget: suggested?.budget ?? FIRST_BUDGET,
    generations: null,
    ...(search.usesTaskModel ? prices : { price: prices.price }),
    ...named,
  });
  const given = inputs.some((input) => errorIn(edits, input)) ? null : settings;
  const objection = given && shown && objectionTo(given, shown);
  const lacksModel = search.usesTaskModel
    ? lacking
    : usesModel(settings.proposer) && !hasModel
      ? 'main'
      : null;

  const carryOn = (next: Edits): void => {
    const suitsOneProblem = (id: string): boolean =>
      id === 'proposer' || id.startsWith('targets.') || (id === 'budget' && !search.usesProposers);
    useKeptEdits.setState({
      [kind]: mapValues(next, (value, id) => (suitsOneProblem(id) ? undefined : value)),
    });
  };
  const onEdit = (id: string, value: string | boolean): void => {
    setProblemEdits({ ...edits, [id]: value });
    carryOn({ ...edits, [id]: value });
  };

  const start = (): void => {
    if (!problem || !given || objection || lacksModel || past?.error || attached.pastTrials === null) return;
    setStarting(true);
    startRun(problem, settingsWith(given), past?.trials).then(
      (id) => {
        if (id === null) {
          setStarting(false);
          return;
        }
        carryOn(edits);
        setProblemEdits(undefined);
        goTo({ page: 'run', id });
      },
      (cause: unknown) => {
        setError(messageOf(cause));
        setStarting(false);
      },
    );
  };

  return (
    <Form className="card padded stack" aria-label="Run settings" onSubmit={start}>
      <SettingsFields
        form={{ inputs, edits, settings, onEdit }}
        search={search}
        view={view}
        first={['budget']}
      />
      {!search.objectionToImporting && <WarmStart {...attached} />}
      {needsServer && <ServeHint />}
      {(objection ?? error) && <Notice warm>{objection ?? error}</Notice>}
      {lacksModel && needsModel && !chat && <Notice>{view.whyModel}</Notice>}
      {shown && given?.budget === null && given.generations === null && (
        <Notice>With no budget and no number of generations, the run goes on until you stop it.</Notice>
      )}
      {shown && given && !objection && usesModel(given.proposer) && (
        <Estimate problem={shown} settings={given} />
      )}
      {lacksModel ? (
        <Button
          type="button"
          variant="primary large"
          icon={Plug}
          label="Connect a model"
          onClick={() => editConnection(lacksModel)}
        />
      ) : (
        <Button
          variant="primary large"
          icon={Play}
          label="Start the run"
          disabled={
            !shown ||
            !given ||
            Boolean(objection ?? past?.error) ||
            starting ||
            attached.pastTrials === null ||
            needsServer
          }
        />
      )}
      {lacksModel && !search.usesTaskModel && (
        <Button
          type="button"
          variant="large"
          icon={MessageSquare}
          label="No key? Use any chat"
          onClick={offerChat}
        />
      )}
      {!shown && <p className="faint">{view.whyNotReady}</p>}
    </Form>
  );
}
