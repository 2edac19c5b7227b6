/**
 * Remembers a function's result for as long as its first argument lives. That argument must never change.
 * Further arguments are compared by identity, and only the latest result for each first argument is kept.
 */
export function memoise<Subject extends object, Others extends readonly unknown[], Result>(
  compute: (subject: Subject, ...others: Others) => Result,
): (subject: Subject, ...others: Others) => Result {
  const latest = new WeakMap<Subject, { readonly others: Others; readonly result: Result }>();
  return (subject, ...others) => {
    const known = latest.get(subject);
    if (known?.others.length === others.length && known.others.every((other, at) => other === others[at]))
      return known.result;
    const result = compute(subject, ...others);
    latest.set(subject, { others, result });
    return result;
  };
}
