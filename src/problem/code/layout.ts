/** How a family of languages writes its comments and its texts, and what its line ends mean. */
interface Syntax {
  readonly extensions: RegExp;
  readonly comment: RegExp;
  /** The texts, and whatever else must be kept letter for letter. */
  readonly literal: RegExp;
  /** Whether a line end outside brackets is part of the program, and with it the next line's depth of indentation. */
  readonly lines: 'free' | 'kept' | 'indented';
}

const QUOTED = String.raw`"(?:\\[^]|[^"\\\n])*"|'(?:\\[^]|[^'\\\n])*'`;
const TRIPLE_QUOTED = String.raw`"""(?:\\[^]|[^\\])*?"""|'''(?:\\[^]|[^\\])*?'''`;
const BACKTICKED = '`(?:\\\\[^]|[^`\\\\])*`';
/** A slash begins a regular expression only where no value comes before it. */
const REGULAR_EXPRESSION = String.raw`\/(?<=(?:[(,=:[!&|?;{>]|return)\s{0,8}\/)(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\[\n])+\/`;
/** A preprocessor's line, and a comment that instructs Go's compiler. */
const DIRECTIVE = String.raw`#(?:\\\r?\n|(?!\/[/*]).)*(?<!\s)|\/\/go:.*`;
const SLASHES = /\/\/(?!go:).*|\/\*[^]*?(?:\*\/|$)/;

const anyOf = (...patterns: string[]): RegExp => new RegExp(patterns.join('|'));

const SYNTAXES: readonly Syntax[] = [
  { extensions: /\.py[iw]?$/i, comment: /#.*/, literal: anyOf(TRIPLE_QUOTED, QUOTED), lines: 'indented' },
  {
    extensions: /\.[cm]?[jt]s$/i,
    comment: SLASHES,
    literal: anyOf(QUOTED, BACKTICKED, REGULAR_EXPRESSION),
    lines: 'free',
  },
  {
    extensions: /\.(?:c|h|cc|cpp|cxx|hpp|cu|cuh|cl|cs|java|kt|scala|swift|go|rs|zig|dart|glsl|wgsl)$/i,
    comment: SLASHES,
    literal: anyOf(
      TRIPLE_QUOTED,
      String.raw`"(?:\\[^]|[^"\\])*"|'(?:\\[^'\n]*'?|[^'\\\n])'`,
      BACKTICKED,
      DIRECTIVE,
    ),
    lines: 'free',
  },
  {
    extensions: /\.(?:r|jl)$/i,
    comment: /#=[^]*?=#|#.*/,
    literal: anyOf(TRIPLE_QUOTED, QUOTED),
    lines: 'kept',
  },
  { extensions: /\.sql$/i, comment: /--.*|\/\*[^]*?\*\//, literal: /"[^"]*"|'[^']*'/, lines: 'free' },
  {
    extensions: /\.lua$/i,
    comment: /--\[\[[^]*?\]\]|--.*/,
    literal: anyOf(QUOTED, String.raw`\[\[[^]*?\]\]`),
    lines: 'free',
  },
];

/** Signs that mean something else with a space between them stay together, such as `--` and `<=`. */
const WORD_OR_SIGN =
  /[\p{L}\p{N}_$]+|\+\+|--|&&|\|\||::|[-=]>|(?:\*\*|\/\/|<<|>>>?|[=!]=|[-+*/%&|^<>=!:])=?|\S/u;

/** The file's tokens without its comments and its layout. In an unknown language, only blank lines and the space at line ends go. */
export function withoutLayout(file: string, text: string): string {
  const syntax = SYNTAXES.find(({ extensions }) => extensions.test(file));
  if (!syntax)
    return text
      .replace(/[ \t\r]+$/gm, '')
      .replace(/\n+/g, '\n')
      .replace(/^\n|\n$/g, '');
  const { comment, literal, lines } = syntax;
  const pattern = new RegExp(
    `(${comment.source}|\\\\\\r?\\n)|\\n([ \\t]*)|${literal.source}|${WORD_OR_SIGN.source}`,
    'gu',
  );
  const tokens: string[] = [];
  const indents = [0];
  let [brackets, indent]: [number, number | null] = [0, null];
  for (const [token, skipped, spaces] of `\n${text}`.matchAll(pattern)) {
    if (spaces !== undefined && brackets === 0 && lines !== 'free') indent = spaces.length;
    if (spaces !== undefined || skipped !== undefined) continue;
    if (indent !== null) tokens.push(`\n${lines === 'indented' ? depthAt(indents, indent) : ''}`);
    indent = null;
    brackets += Number('(['.includes(token) || (token === '{' && lines === 'indented'));
    brackets -= Number(')]'.includes(token) || (token === '}' && lines === 'indented'));
    tokens.push(token);
  }
  return tokens.join(' ');
}

/** How many blocks are open at a line with this indentation. `indents` holds theirs, and is brought up to date. */
function depthAt(indents: number[], indent: number): number {
  while ((indents.at(-1) ?? 0) > indent) indents.pop();
  if (indents.at(-1) !== indent) indents.push(indent);
  return indents.length;
}
