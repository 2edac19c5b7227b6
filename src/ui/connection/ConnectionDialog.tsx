import { useId, type ReactNode } from 'react';
import { counted } from '../../base/wording';
import { deploymentIn, isAzure } from '../../models/azure';
import {
  addressFault,
  keyFault,
  needsKey,
  PROVIDER_NAMES,
  PROVIDERS,
  tidyConnection,
  type Connection,
  type ProviderName,
} from '../../models/connection';
import type { ConnectionReport } from '../../models/test-connection';
import { ChatOffer } from '../chat/ChatOffer';
import { Button } from '../controls/Button';
import { Check, Field, Select } from '../controls/Field';
import { Form } from '../controls/Form';
import { Modal } from '../controls/Modal';
import { Notice } from '../controls/Notice';
import { formatDuration } from '../controls/format';
import { PriceFields, priceFrom, priceTexts } from './PriceFields';
import {
  closeConnectionDialog,
  CONNECTIONS,
  NO_CONNECTION,
  type SavedConnection,
  isSameAddress,
  isUsable,
  knownKey,
  saveConnection,
  useConnection,
  type ModelRole,
} from './store';
import { useConnectionTest } from './use-connection-test';
import { useTypedConnection } from './use-typed-connection';

const PROVIDER_LABELS = Object.fromEntries(PROVIDER_NAMES.map((name) => [name, PROVIDERS[name].label]));

const blank = (provider: ProviderName): Connection => ({
  provider,
  baseUrl: PROVIDERS[provider].baseUrl,
  key: '',
  model: '',
});

export default function ConnectionDialog({ role }: { role: ModelRole }): ReactNode {
  const useSaved = CONNECTIONS[role];
  const saved = useSaved();
  const main = useConnection((store) => store.connection);
  const id = useId();
  const [typed, change] = useTypedConnection(role);
  const first = saved.connection ?? (main ? { ...main, model: '' } : blank('anthropic'));
  const {
    connection: draft = { ...first, key: first.key || knownKey(role, first) },
    remember = saved.remember,
    prices = priceTexts(saved.price),
    pricedModel = first.model,
  } = typed ?? {};
  const setDraft = (next: Connection): void => change({ connection: next });
  const { testing, report, test, reset } = useConnectionTest();

  const addressError = addressFault(draft.baseUrl);
  const keyError = keyFault(draft.key.trim());
  const deployment = deploymentIn(draft.baseUrl);
  const connection = addressError ? draft : tidyConnection({ ...draft, model: deployment ?? draft.model });
  const price = priceFrom(prices);
  const reachable = !addressError && !keyError && (connection.key !== '' || !needsKey(connection));

  /** A key belongs to the address that it was entered for, so another address gets only a key that it already has. */
  const moveTo = (next: Connection): void => {
    setDraft({ ...next, key: isSameAddress(next, draft) ? draft.key : knownKey(role, next) });
    reset({ models: false });
  };
  const chooseModel = (model: string): void => {
    const listed = report?.models.find(({ id }) => id === model)?.price;
    change({
      connection: { ...draft, model },
      ...(listed && { prices: priceTexts(listed), pricedModel: model }),
    });
    reset({ models: true });
  };
  const forgetKey = (): void => {
    const keyless = saved.connection && { ...saved.connection, key: '' };
    saveConnection(role, { ...saved, connection: keyless, remember: false });
    change({ connection: { ...draft, key: '' }, remember: false });
    reset({ models: false });
  };
  const saveAndClose = (next: SavedConnection): void => {
    saveConnection(role, next);
    change(undefined);
    closeConnectionDialog();
  };

  return (
    <Modal
      title={role === 'task' ? 'Choose the task model' : 'Connect a model'}
      description="The page calls the provider directly. Your key goes to this address and nowhere else."
      onDiscard={
        typed &&
        (() => {
          change(undefined);
          reset({ models: false });
        })
      }
      onClose={closeConnectionDialog}
    >
      {role === 'main' && <ChatOffer />}
      <Form className="stack" onSubmit={() => saveAndClose({ connection, remember, price: price ?? null })}>
        <Select<ProviderName>
          label="Provider"
          value={draft.provider}
          options={PROVIDER_LABELS}
          onChange={(provider) => moveTo(blank(provider))}
        />
        <Field
          label="Address"
          placeholder={PROVIDERS[draft.provider].sampleAddress ?? PROVIDERS[draft.provider].baseUrl}
          value={draft.baseUrl}
          error={draft.baseUrl ? addressError : null}
          onChange={(baseUrl) => moveTo({ ...draft, baseUrl })}
        />
        <div className="stack tight">
          <Field
            label={needsKey(connection) ? 'API key' : 'API key (if the server wants one)'}
            type="password"
            value={draft.key}
            error={keyError}
            onChange={(key) => {
              setDraft({ ...draft, key });
              reset({ models: true });
            }}
          />
          <div className="row apart">
            <Check
              label="Remember on this device"
              checked={remember}
              onChange={(on) => change({ remember: on })}
            />
            {saved.connection?.key && (
              <button type="button" className="link" onClick={forgetKey}>
                Forget the key
              </button>
            )}
          </div>
        </div>
        <Field
          label="Model"
          list={`${id}-models`}
          placeholder={
            isAzure(draft) ? "Your deployment's name" : 'Type its name, or test the connection for a list'
          }
          value={deployment ?? draft.model}
          readOnly={deployment !== undefined}
          onChange={chooseModel}
        />
        <datalist id={`${id}-models`}>
          {report?.models.map((model) => (
            <option key={model.id} value={model.id} />
          ))}
        </datalist>
        {report && <Report report={report} chosen={draft.model} onChoose={chooseModel} />}
        <PriceFields
          texts={prices}
          givenFor={price && pricedModel !== draft.model ? pricedModel : ''}
          onChange={(texts) => change({ prices: texts, pricedModel: draft.model })}
        />
        <div className="row apart">
          <Button
            label={testing ? 'Testing…' : 'Test connection'}
            type="button"
            disabled={!reachable}
            busy={testing}
            onClick={() => test(connection)}
          />
          <div className="row">
            {saved.connection && (
              <button type="button" className="button quiet" onClick={() => saveAndClose(NO_CONNECTION)}>
                {role === 'task' ? 'Use one model for both' : 'Disconnect'}
              </button>
            )}
            <Button
              variant="primary"
              label="Use this model"
              disabled={!reachable || !isUsable(connection) || price === undefined}
            />
          </div>
        </div>
      </Form>
    </Modal>
  );
}

interface ReportProps {
  readonly report: ConnectionReport;
  readonly chosen: string;
  readonly onChoose: (model: string) => void;
}

function Report({ report: { models, outcome }, chosen, onChoose }: ReportProps): ReactNode {
  const listed = models.some(({ id }) => id === chosen);
  const none = `Choose from ${counted(models.length, 'listed model')}…`;
  const options = { '': none, ...Object.fromEntries(models.map(({ id }) => [id, id])) };
  return (
    <>
      {models.length > 0 && (
        <Select
          unseen
          label="Listed models"
          value={listed ? chosen : ''}
          options={options}
          onChange={onChoose}
        />
      )}
      {outcome && (
        <Notice warm={!outcome.ok}>
          {outcome.ok ? `It works: the model answered in ${formatDuration(outcome.ms)}.` : outcome.message}
        </Notice>
      )}
      {!outcome && !chosen && (
        <Notice>
          The provider answers.{' '}
          {models.length > 0 ? 'Choose a model' : "It lists no models, so type one's name"}, and test again to
          try a call.
        </Notice>
      )}
    </>
  );
}
