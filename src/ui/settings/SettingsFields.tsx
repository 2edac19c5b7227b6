import type { ComponentType, ReactNode } from 'react';
import { isByChat, needsApi } from '../../run/settings/chat';
import type { Input } from '../../run/settings/inputs';
import { CALL_SETTINGS, CEILING_SETTINGS } from '../../run/settings/table';
import type { AnySearch } from '../../searches/table';
import { Disclosure } from '../controls/Disclosure';
import { SettingField } from './SettingField';
import { errorIn, type FormProps } from './form';
import './settings.css';

/** What a search puts into the form of settings. */
export interface SettingsView {
  /** Chooses who proposes, above the other fields. */
  readonly Proposer: ComponentType<FormProps>;
  /** The labels that it words differently from the table, by the id of the input. */
  readonly labels?: Readonly<Record<string, string>>;
  /** Why a problem can't start without a model. */
  readonly whyModel: string;
  /** What a problem that has errors needs before it can start. */
  readonly whyNotReady: string;
}

interface Props {
  readonly form: FormProps;
  readonly search: AnySearch;
  readonly view: SettingsView;
  /** The fields that are in view from the start, beside the limits on a model's spending. */
  readonly first: readonly string[];
  /** Whether the other fields are in view too. */
  readonly expanded?: boolean;
}

interface Group {
  readonly title: string;
  readonly table: object;
  readonly note?: string;
}

/** It takes every setting that no other group's table has, such as a search's own. */
const SEARCH_GROUP: Group = { title: 'The search', table: {} };
const GROUPS: readonly Group[] = [
  SEARCH_GROUP,
  {
    title: 'Ending early',
    table: CEILING_SETTINGS,
    note: 'The run ends when one candidate reaches every target, or when its patience passes without a gain.',
  },
  { title: 'Model calls', table: CALL_SETTINGS },
];

const groupOf = ({ name }: Input): Group => GROUPS.find(({ table }) => name in table) ?? SEARCH_GROUP;
const isCheckbox = ({ type }: Input): boolean => type.type === 'boolean';

export function SettingsFields({ form, search, view, first, expanded }: Props): ReactNode {
  const proposer = search.usesProposers ? form.settings.proposer : null;
  const applies = ({ name, appliesTo }: Input): boolean =>
    appliesTo?.(proposer) !== false && !(proposer && isByChat(form.settings) && needsApi(name));
  // A field with an error stays in view whatever the proposer, or nothing would say why the form is refused.
  const offered = form.inputs.filter(
    (input) => input.label && (applies(input) || errorIn(form.edits, input)),
  );
  const mainIds = new Set([...first, 'maxCostUsd', 'maxTokens']);
  const main = [...mainIds].flatMap((id) => offered.filter((input) => input.id === id));
  const others = offered.filter((input) => !main.includes(input));
  // A draft may come back with an error in a field that is folded away.
  const hidesError = others.some((input) => errorIn(form.edits, input));
  const field = (input: Input): ReactNode => (
    <SettingField
      key={input.id}
      form={form}
      input={input}
      label={view.labels?.[input.id] ?? input.label ?? ''}
    />
  );
  return (
    <>
      <view.Proposer {...form} />
      <div className="fields main-settings">{main.map(field)}</div>
      <Disclosure summary="More settings" needed={Boolean(expanded) || hidesError}>
        {GROUPS.map((group) => {
          const inputs = others.filter((input) => groupOf(input) === group);
          return (
            inputs.length > 0 && (
              <fieldset key={group.title} className="stack tight setting-group">
                <legend>{group.title}</legend>
                <div className="fields">{inputs.filter((input) => !isCheckbox(input)).map(field)}</div>
                {group.note && <p className="faint">{group.note}</p>}
                {inputs.filter(isCheckbox).map(field)}
              </fieldset>
            )
          );
        })}
      </Disclosure>
    </>
  );
}
