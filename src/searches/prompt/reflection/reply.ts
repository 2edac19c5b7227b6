import type { Reply } from '../../../models/call';

export type Rewrite = { readonly text: string; readonly remarks: string } | { readonly fault: string };

const TAGS = 'think|thinking|thought|reasoning';
const FENCE = /^[ \t]*(`{3,})([^`\n]*)$|(`{3,})[ \t]*$|^[ \t]*(`{3,})/gm;

/** The new text in a reflection, and what the model said around it. `old` are the texts that it was shown. */
export function readRewrite(
  { text, cutOff }: Pick<Reply, 'text' | 'cutOff'>,
  old: readonly string[],
): Rewrite {
  const answer = afterThinking(text.replace(/\r\n?/g, '\n'));
  if (answer === null) return { fault: 'The reflection ended while the model was still thinking.' };
  if (cutOff) return { fault: 'The reflection was cut off by the output cap.' };
  const { block, remarks } = blockIn(
    answer,
    old.map((one) => one.trim()),
  );
  return block === '' ? { fault: 'The reflection held no text.' } : { text: block, remarks };
}

/** A prompt may well mention such tags, so only those before or around the start of the answer count. */
function afterThinking(reply: string): string | null {
  const opening = new RegExp(`^\\s*<(${TAGS})>`, 'i').exec(reply);
  const closing = new RegExp(`</(?:${opening?.[1] ?? TAGS})>`, 'i').exec(reply);
  const rest = closing && reply.slice(closing.index + closing[0].length);
  if (opening) return rest === null ? null : afterThinking(rest);
  const before = reply.slice(0, closing?.index);
  const opened = before.search(new RegExp(`<(?:${TAGS})>`, 'i'));

  const beginsLine = opened >= 0 && /(?:^|\n)\s*$/.test(before.slice(Math.max(0, opened - 40), opened));
  if (rest === null) return beginsLine && !reply.slice(0, opened).includes('```') ? null : reply;
  // Some servers put the opening tag in the prompt.
  const outside = !endsInBlock(opened < 0 ? before : before.slice(0, opened));
  return outside && (opened < 0 || rest.includes('```')) ? rest : reply;
}

function endsInBlock(text: string): boolean {
  return (
    (text.match(/`{3,}/g) ?? []).reduce(
      (open, { length }) => (open === 0 ? length : length >= open ? 0 : open),
      0,
    ) > 0
  );
}

/** From the first fence to the last, so that fences inside the text are kept. */
function blockIn(answer: string, old: readonly string[]): { block: string; remarks: string } {
  const start = /^[ \t]*`{3,}/m.exec(answer) ?? /`{3,}/.exec(answer);
  if (!start) return { block: answer.trim(), remarks: '' };
  const after = answer.slice(start.index + start[0].length);
  const size = start[0].trim().length;
  // A word that stands alone after the fence is a language's name.
  const body = after.replace(/^[ \t]*[\w+#.-]*[ \t]*\n/, '');
  const fences = [...body.matchAll(FENCE)].filter(
    (match) => (match[1] ?? match[3] ?? match[4] ?? '').length >= size,
  );
  const end =
    fences.at(-1)?.index ?? (body.includes('```') && size === 3 ? body.lastIndexOf('```') : body.length);
  const [first] = fences;
  // Some models repeat the old text before they give the new one.
  if (first && fences.length >= 3 && old.includes(body.slice(0, first.index).trim())) {
    return blockIn(body.slice(first.index + first[0].length), old);
  }
  const remarks = [answer.slice(0, start.index), body.slice(end).replace(/^\s*`+/, '')].map((part) =>
    part.trim(),
  );
  return { block: body.slice(0, end).trim(), remarks: remarks.filter(Boolean).join('\n') };
}
