import type { ReactNode } from 'react';
import { Disclosure } from '../controls/Disclosure';
import { PARETO_SETTINGS_VIEW } from '../settings/ProposerField';
import { TryConfig } from '../try/TryConfig';
import { ProblemOverview } from './ProblemOverview';
import { Assistants } from './assist/Assistants';
import type { ProblemDraft } from './draft';
import type { ProblemEditor } from './editor';
import { EvaluatorSection } from './form/EvaluatorSection';
import { ObjectivesSection } from './form/ObjectivesSection';
import { ParametersSection } from './form/ParametersSection';
import { RequirementsSection } from './form/RequirementsSection';
import { SeedsSection } from './form/SeedsSection';
import { ConstraintsSection } from './form/constraints/ConstraintsSection';
import { useAnyGiven } from './form/context';

function Sections({ draft }: { draft: ProblemDraft }): ReactNode {
  const isGiven = useAnyGiven([['constraints'], ['requirements'], ['seeds']]);
  return (
    <>
      <ParametersSection companions={draft.companions} />
      <ObjectivesSection />
      <Disclosure className="form-fold" summary="Constraints, requirements and seeds" needed={isGiven}>
        <ConstraintsSection />
        <RequirementsSection />
        <SeedsSection />
      </Disclosure>
      <EvaluatorSection companions={draft.companions} offersProblemKeys />
    </>
  );
}

export default {
  Overview: ProblemOverview,
  FormHeading: Assistants,
  descriptionPlaceholder: 'What is tuned, and what you know about it. A model reads this.',
  Sections,
  settingsView: PARETO_SETTINGS_VIEW,
  Try: TryConfig,
} satisfies ProblemEditor;
