import { isList, isRecord, type Raw } from '../../../base/json';
import { mappingIn, type Edit } from '../../../formats/documents/edit';
import { EVALUATOR_KINDS } from '../../../problem/evaluators/kinds';
import template from '../template.yaml?raw';

/** Whether the evaluator is still the formula that a new problem begins with, whatever its other settings. */
export function hasSampleEvaluator(raw: Raw): boolean {
  return evaluatorIn(raw).source === evaluatorIn(mappingIn(template) ?? {}).source;
}

function evaluatorIn({ evaluator }: Raw): Raw {
  return isRecord(evaluator) ? evaluator : {};
}

/** The edits that replace a problem's parameters, and remove the constraints and configs that used the old ones. */
export function editsToReplace(raw: Raw, fields: Raw): Edit[] {
  const { parameters, objectives } = { ...raw, ...fields };
  const names = (isList(objectives) ? objectives : []).map((item) => String(isRecord(item) ? item.name : ''));
  const evaluator = EVALUATOR_KINDS.javascript.form.starter(
    Object.keys(isRecord(parameters) ? parameters : {}),
    names,
  );
  const changes = {
    ...{ constraints: undefined, seeds: undefined, example: undefined },
    ...('objectives' in fields && { reference: undefined }),
    ...(hasSampleEvaluator(raw) && {
      evaluator: { ...evaluatorIn(raw), ...evaluator },
      simulated: undefined,
    }),
    ...fields,
  };
  return Object.entries(changes).map(([key, value]) => ({ path: [key], value }));
}
