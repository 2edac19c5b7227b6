import { Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { z } from 'zod';
import { capitalised } from '../../base/wording';
import { beliefKey, LONGEST_BELIEF_REASON, type Belief } from '../../problem/beliefs';
import { believableNumbers, hasOrder } from '../../problem/checking/beliefs';
import type { Fault } from '../../problem/checking/faults';
import type { Choice } from '../../problem/parameters/contract';
import { domainOf } from '../../problem/parameters/table';
import type { RunState } from '../../run/state/state';
import { readBelief } from '../../searches/pareto/beliefs/read';
import { userBeliefs } from '../../searches/pareto/beliefs/stated';
import { Button } from '../controls/Button';
import { Field, Select } from '../controls/Field';
import { Form } from '../controls/Form';
import { Modal } from '../controls/Modal';
import { Notice } from '../controls/Notice';
import { Segmented } from '../controls/Segmented';
import { useDraft } from '../drafts/use-draft';
import { emptyRegion, optionsOf, RegionFields, withNumbers, type TypedRegion } from './RegionFields';

const FORMS = { promising: 'Promising values', direction: 'An effect', fails: 'What fails' };
const DIRECTIONS = { raises: 'raises', lowers: 'lowers' };
const MOST_CONDITIONS = 4;

const DRAFT = z
  .object({
    form: z.enum(['promising', 'direction', 'fails']),
    regions: z
      .array(
        z.object({
          parameter: z.string(),
          min: z.string(),
          max: z.string(),
          choices: z.array(z.custom<Choice>()).readonly(),
        }),
      )
      .readonly(),
    goodFor: z.string(),
    direction: z.object({
      parameter: z.string().optional(),
      type: z.string(),
      objective: z.string().optional(),
    }),
    reason: z.string(),
  })
  .partial();

interface Props {
  readonly state: RunState;
  /** Resolves with whether the run took it. */
  readonly onState: (belief: Belief) => Promise<boolean>;
  readonly onClose: () => void;
}

export function BeliefDialog({ state, onState, onClose }: Props): ReactNode {
  const { parameters } = state.problem;
  const entries = Object.entries(parameters);
  const names = entries
    .filter(([, one]) => domainOf(one).range ?? domainOf(one).choices)
    .map(([name]) => name);
  const ordered = entries.filter(([, one]) => hasOrder(one)).map(([name]) => name);
  const numbers = believableNumbers(state.problem);
  const [draft, setDraft, discardUsed] = useDraft(state.id, 'belief', DRAFT);
  const {
    form = 'promising',
    regions = [emptyRegion(names[0])],
    goodFor = '',
    direction = { parameter: ordered[0], type: 'raises', objective: numbers[0] },
    reason = '',
  } = draft ?? {};
  const change = (part: z.infer<typeof DRAFT>): void => setDraft({ ...draft, ...part });
  const setRegions = (next: readonly TypedRegion[]): void => change({ regions: next });
  const setDirection = (next: typeof direction): void => change({ direction: next });
  const [submitted, setSubmitted] = useState(false);

  const typed = {
    promising: { type: 'promising', ...regions.map(withNumbers)[0], objective: goodFor },
    direction,
    fails: { type: 'fails', conditions: regions.map(withNumbers) },
  }[form];
  const read = readBelief({ ...typed, reason }, state.problem);
  const isKnown = 'belief' in read && userBeliefs(state).map(beliefKey).includes(beliefKey(read.belief));
  const fault = 'fault' in read ? sentenceFor(read.fault) : isKnown && 'You have stated this already.';
  const submit = (): void => {
    setSubmitted(true);
    if (fault || !('belief' in read)) return;
    void onState(read.belief).then((taken) => taken && discardUsed());
    onClose();
  };
  const shown = form === 'fails' ? regions : form === 'promising' ? regions.slice(0, 1) : [];

  return (
    <Modal
      title="State a belief"
      description="The search leans towards it, and less so as results come in. If they refute it, it is ignored."
      onDiscard={draft && (() => setDraft(undefined))}
      onClose={onClose}
    >
      <Form className="stack" onSubmit={submit}>
        <Segmented
          label="Kind of belief"
          value={form}
          options={FORMS}
          onChange={(next) => change({ form: next })}
        />
        {shown.map((region, index) => (
          <RegionFields
            key={index}
            label={form === 'promising' ? 'Parameter' : index === 0 ? 'A config fails if' : 'And'}
            names={names}
            parameters={parameters}
            region={region}
            onChange={(changed) => setRegions(regions.with(index, changed))}
          />
        ))}
        {form === 'fails' && (
          <div className="row">
            {regions.length < Math.min(MOST_CONDITIONS, names.length) && (
              <Button
                type="button"
                variant="small"
                icon={Plus}
                label="Add a condition"
                onClick={() => setRegions([...regions, emptyRegion(names[regions.length])])}
              />
            )}
            {regions.length > 1 && (
              <Button
                type="button"
                variant="quiet small"
                label="Remove the last"
                onClick={() => setRegions(regions.slice(0, -1))}
              />
            )}
          </div>
        )}
        {form === 'promising' && numbers.length > 1 && (
          <Select
            label="Promising for"
            value={goodFor}
            options={{ '': 'the trade-off of all objectives', ...optionsOf(numbers) }}
            onChange={(next) => change({ goodFor: next })}
          />
        )}
        {form === 'direction' && (
          <div className="belief-fields">
            <Select
              label="Raising"
              value={direction.parameter ?? ''}
              options={optionsOf(ordered)}
              onChange={(parameter) => setDirection({ ...direction, parameter })}
            />
            <Select
              label="Effect"
              value={direction.type}
              options={DIRECTIONS}
              onChange={(type) => setDirection({ ...direction, type })}
            />
            <Select
              label={numbers.length > state.problem.objectives.length ? 'Number' : 'Objective'}
              value={direction.objective ?? ''}
              options={optionsOf(numbers)}
              onChange={(objective) => setDirection({ ...direction, objective })}
            />
          </div>
        )}
        <Field
          label="Why (optional)"
          maxLength={LONGEST_BELIEF_REASON}
          value={reason}
          onChange={(next) => change({ reason: next })}
        />
        {submitted && fault && <Notice warm>{fault}</Notice>}
        <div className="row">
          <Button variant="primary" label="State it" />
        </div>
      </Form>
    </Modal>
  );
}

/** A fault in the words of the dialog, which shows no keys. */
function sentenceFor({ path, message }: Fault): string {
  const [key, index] = path;
  const owner = key === 'conditions' ? `condition ${Number(index) + 1}` : 'the belief';
  const end = path.at(-1) === 'min' ? 'From' : path.at(-1) === 'max' ? 'To' : null;
  return `${capitalised(end ? `"${end}" in ${owner}` : key === 'parameter' ? 'the parameter' : owner)} ${message}.`;
}
