import { useState, type ComponentType, type ReactNode } from 'react';
import { isByChat, needsApi } from '../../run/settings/chat';
import type { Input } from '../../run/settings/inputs';
import type { AnySearch } from '../../searches/table';
import { SettingField } from './SettingField';
import { errorIn, type FormProps } from './form';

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
  const targets = offered.filter(({ name }) => name === 'targets');
  const checkboxes = offered.filter(({ type }) => type.type === 'boolean');
  const others = offered.filter((input) => ![...main, ...targets, ...checkboxes].includes(input));
  // A draft may come back with an error in a field that is folded away.
  const [beganWithError] = useState(() =>
    offered.some((input) => !main.includes(input) && errorIn(form.edits, input)),
  );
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
      <div className="fields">{main.map(field)}</div>
      <details open={Boolean(expanded) || beganWithError}>
        <summary>More settings</summary>
        <div className="stack">
          <div className="fields">{others.map(field)}</div>
          <div className="stack tight">
            <div className="fields">{targets.map(field)}</div>
            <p className="faint">
              The run ends early when one candidate reaches every target, or when its patience passes without
              a gain.
            </p>
          </div>
          <div className="stack tight">{checkboxes.map(field)}</div>
        </div>
      </details>
    </>
  );
}
