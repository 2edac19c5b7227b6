import { typescriptLanguage } from '@codemirror/lang-javascript';
import { jsonLanguage } from '@codemirror/lang-json';
import { pythonLanguage } from '@codemirror/lang-python';
import { yamlLanguage } from '@codemirror/lang-yaml';
import type { Language } from '@codemirror/language';
import { highlightCode, tagHighlighter, tags } from '@lezer/highlight';
import type { CodeLanguage } from '../controls/text/CodeMirror';

/** A piece of a line. `kind` is its class in the style sheet, or empty. */
export interface Token {
  readonly text: string;
  readonly kind: string;
}

/** Parsing a longer text would hold up the page. */
const MOST_CHARACTERS = 150_000;

const GRAMMARS: Readonly<Record<CodeLanguage, Language | null>> = {
  javascript: typescriptLanguage,
  python: pythonLanguage,
  json: jsonLanguage,
  yaml: yamlLanguage,
  text: null,
};

const KINDS = tagHighlighter([
  { tag: tags.keyword, class: 'token-keyword' },
  { tag: [tags.string, tags.number, tags.bool, tags.null], class: 'token-literal' },
  { tag: tags.comment, class: 'token-comment' },
]);

/** The tokens of each line, or none at all for a text that is not coloured. */
export function tokensOf(text: string, language: CodeLanguage): Token[][] {
  const grammar = GRAMMARS[language];
  if (!grammar || text.length > MOST_CHARACTERS) return [];
  const plain = text.replaceAll('\r\n', '\n');
  const lines: Token[][] = [[]];
  highlightCode(
    plain,
    grammar.parser.parse(plain),
    KINDS,
    (piece, kind) => lines.at(-1)?.push({ text: piece, kind }),
    () => lines.push([]),
  );
  return lines;
}
