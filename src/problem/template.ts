/** A placeholder is `{{name}}`. As in Jinja and Go, `{{"{{"}}` stands for two opening braces. */
const PLACEHOLDER = /\{\{(?: *["']\{\{["'] *|([^{}\n]+))\}\}/g;

/** Braces around anything else, as in `{{.State}}` or `{{1, 2}}`, belong to the text's own language. */
const NAME = /^[\p{L}_][\p{L}\p{M}\d_.-]*$/u;

export function isName(text: string): boolean {
  return NAME.test(text);
}

/** All that stands between double braces in the template, each text once. */
export function bracedIn(template: string): string[] {
  return [...new Set(Array.from(template.matchAll(PLACEHOLDER), ([, text = '']) => text.trim()))];
}

/** The names in the template's placeholders that are not among the known ones, each once. */
export function unknownPlaceholders(template: string, known: readonly string[]): string[] {
  return bracedIn(template).filter((name) => isName(name) && !known.includes(name));
}

/** All the names in a template's placeholders, each once. A column's name may hold spaces and brackets. */
export function placeholdersIn(template: string): string[] {
  return bracedIn(template).filter((name) => /^[\p{L}\d_][^"':,]*$/u.test(name));
}

/** Fills each placeholder that `textOf` has a text for. It makes one pass, so braces in a value stay. */
export function fillTemplate(template: string, textOf: (name: string) => string | undefined): string {
  return template.replace(PLACEHOLDER, (whole, name: string | undefined) =>
    name === undefined ? '{{' : (textOf(name.trim()) ?? whole),
  );
}
