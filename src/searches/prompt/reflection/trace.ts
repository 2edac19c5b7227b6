import { shorten } from '../../../base/wording';
import { fieldsAsText } from '../../../models/text/layout';
import { fitted, type Trace, type TraceStep } from '../../../run/trace';
import type { Components } from '../problem/schema';

/** The component that a step used, which it gives as its `component` or as its name. */
export function componentOf({ component, name }: TraceStep, components: Components): string | undefined {
  return [component, name].find((one) => one !== undefined && Object.hasOwn(components, one));
}

export function describeStep({ name, component, texts }: TraceStep, index: number, remark = ''): string {
  const heading = [`Step ${index + 1}`, name ?? component, remark].filter(Boolean).join(', ');
  return [`${heading}:`, fieldsAsText(texts)].filter(Boolean).join('\n');
}

/**
 * A trace as the reflection on one component reads it. The steps that used that component come in full, and so do
 * those that used none, such as a search or a tool call. Those of other components are only named.
 */
export function traceFor(component: string, components: Components, trace: Trace, room: number): string {
  const users = trace.map((step) => componentOf(step, components));
  const shown = trace.map((step, index) =>
    (users[index] ?? component) === component ? step : { ...step, texts: {} },
  );
  const steps = fitted(shown, room).map((step, index) => {
    const user = users[index];
    if (user === undefined) return describeStep(step, index);
    if (user === component) return describeStep(step, index, 'which used your text');
    return `Step ${index + 1} used the part "${user}".`;
  });
  // The steps' headings and keys take room too.
  return shorten(steps.join('\n'), 2 * room);
}
