import type { ReactNode } from 'react';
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

function Sections({ draft }: { draft: ProblemDraft }): ReactNode {
  return (
    <>
      <ParametersSection companions={draft.companions} />
      <ObjectivesSection />
      <RequirementsSection />
      <ConstraintsSection />
      <SeedsSection />
      <EvaluatorSection companions={draft.companions} />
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
