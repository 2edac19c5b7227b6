import { asText, type JsonObject } from '../../base/json';

/** Joins the parts that are not empty with blank lines. */
export function sections(...parts: readonly string[]): string {
  return parts.filter((part) => part !== '').join('\n\n');
}

/** A heading and its body, or nothing if the body is empty. */
export function section(heading: string, body: string | undefined): string {
  return body ? `## ${heading}\n${body}` : '';
}

/** A list of those lines that are given. */
export function bullets(lines: readonly (string | false | null)[]): string {
  return lines.flatMap((line) => (line ? `- ${line}` : [])).join('\n');
}

/** The schema has no least length, because a small model that is forced to go on writes noise. */
export function sentenceSchema(maxLength: number): JsonObject {
  return { type: 'string', maxLength };
}

/** The schema of an object that has all of these properties, and no others. */
export function objectSchema(properties: JsonObject): JsonObject {
  return { type: 'object', properties, required: Object.keys(properties), additionalProperties: false };
}

export function fieldsAsText(fields: JsonObject): string {
  return Object.entries(fields)
    .map(([name, value]) => `${name}: ${asText(value)}`)
    .join('\n');
}

/** Puts a text between fences that are longer than any inside it. */
export function fenced(text: string): string {
  const fence = (text.match(/`{3,}/g) ?? []).reduce(
    (longest, run) => (run.length >= longest.length ? `${run}\`` : longest),
    '```',
  );
  return `${fence}\n${text}\n${fence}`;
}
