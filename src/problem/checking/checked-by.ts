import { z } from 'zod';
import { describeIssue } from './faults';

/**
 * A union whose member is picked by `choose`, so that only that member's errors are reported. If no member
 * applies, `choose` returns the error message.
 */
export function checkedBy<Value>(choose: (raw: unknown) => z.ZodType<Value> | string): z.ZodType<Value> {
  return z.unknown().transform((raw, context) => {
    const schema = choose(raw);
    const result = typeof schema === 'string' ? null : schema.safeParse(raw, { error: describeIssue });
    if (result?.success) return result.data;
    const issues =
      typeof schema === 'string' ? [{ path: [], message: schema }] : (result?.error.issues ?? []);
    for (const { path, message } of issues) context.addIssue({ code: 'custom', path, message });
    return z.NEVER;
  });
}
