import { typescriptLanguage } from '@codemirror/lang-javascript';
import { jsonLanguage } from '@codemirror/lang-json';
import { pythonLanguage } from '@codemirror/lang-python';
import { yamlLanguage } from '@codemirror/lang-yaml';
import type { Language } from '@codemirror/language';
import { highlightCode, tagHighlighter, tags } from '@lezer/highlight';
import { linesOf } from '../../problem/code/blocks';
import type { CodeLanguage } from '../controls/text/CodeMirror';

/** A piece of a line. `kind` is its class in the style sheet, or empty. */
export interface Token {
  readonly text: string;
  readonly kind: string;
}

/** Parsing a longer text would hold up the page. */
const MOST_CHARACTERS = 40_000;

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

/**
 * The tokens of each line, or none at all for a text that is not coloured. Of a long text, only the lines with the
 * given numbers are read, so one that lies inside a long comment may get the colours of code.
 */
export function tokensOf(text: string, language: CodeLanguage, shown: ReadonlySet<number>): Token[][] {
  const grammar = GRAMMARS[language];
  const isShort = text.length <= MOST_CHARACTERS;
  const plain = linesOf(text)
    .map((line, index) => (isShort || shown.has(index + 1) ? line : ''))
    .join('\n');
  if (!grammar || plain.replaceAll('\n', '').length > MOST_CHARACTERS) return [];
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
