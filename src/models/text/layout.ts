import type { JsonObject } from '../../base/json';

/** Joins the parts that are not empty with blank lines. */
export function sections(...parts: readonly string[]): string {
  return parts.filter((part) => part !== '').join('\n\n');
}

/** A heading and its body, or nothing if the body is empty. */
export function section(heading: string, body: string | undefined): string {
  return body ? `## ${heading}\n${body}` : '';
}

export function bullets(lines: readonly string[]): string {
  return lines.map((line) => `- ${line}`).join('\n');
}

/** The schema has no least length, because a small model that is forced to go on writes noise. */
export function sentenceSchema(maxLength: number): JsonObject {
  return { type: 'string', maxLength };
}
