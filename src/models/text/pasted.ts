/** Characters of no width, and the marks with which chats cite an attached file. */
const UNSEEN =
  /[\u200b\u2060\ufeff]|\[cite_start\]|\[cite: [\d, ]+\]|:contentReference\[\w+:\d+\]\{index=\d+\}/g;
/** A chat's copy button escapes these for Markdown if the JSON is not in a code block. */
const MARKDOWN_ESCAPE = /\\([_*[\]{}#<>~])/g;
/**
 * A string in straight quotes, or one that opens with a curly quote where JSON allows a string. The second ends at a
 * quote that punctuation of JSON follows, since it may have others within it, or else where its line is cut off.
 */
const STRING =
  /"(?<=[{[,:]\s*")(?:[^"\\\n]|\\.)*"|[“”„](?<=[{[,:]\s*.)(.*?)(?:([“”"])(?=\s*(?:[:}\]]|,\s*(?:["“”„{[}\]]|$)|$))|$)/gm;

/**
 * A text that a person copied out of a chat, and the same with more and more of the damage mended that chats and
 * editors do. Mending could spoil a value that is meant as it is, so the reader takes the first that reads best.
 */
export function versionsOfPasted(pasted: string): string[] {
  const plain = pasted.replace(/\r\n?/g, '\n').replace(UNSEEN, '');
  const straight = withStraightQuotes(plain);
  const unescaped = withStraightQuotes(plain.replace(MARKDOWN_ESCAPE, '$1')).replace(/−(?=\d)/g, '-');
  const mended = [straight, unescaped].flatMap((text) => [text, ...insideCodeBlocks(text)]);
  return [...new Set([pasted, ...mended])];
}

function withStraightQuotes(text: string): string {
  return text.replace(STRING, (whole, inner?: string, closing?: string) =>
    inner === undefined ? whole : `"${inner.replace(/(?<!\\)"/g, '\\"')}${closing ? '"' : ''}`,
  );
}

/**
 * What follows a block that was cut off would be read as a part of it. This gives the last block alone, and all
 * blocks joined, since a chat that is told to go on puts the rest in another.
 */
function insideCodeBlocks(text: string): string[] {
  const blocks = text
    .split(/^[ \t]*```.*$/m)
    .filter((_, index) => index % 2 === 1)
    .map((block) => block.replace(/^\n|\n$/g, ''));
  return blocks.length > 0 ? [...blocks.slice(-1), blocks.join('')] : [];
}
