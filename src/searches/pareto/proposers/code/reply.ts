import { isJsonObject } from '../../../../base/json';
import { shorten } from '../../../../base/wording';
import type { Reply } from '../../../../models/call';
import { findJson, withoutThinking } from '../../../../models/text/scan';
import { linesOf } from '../../../../problem/code/blocks';
import type { Config } from '../../../../problem/schema';
import type { Edit } from './edits';

export const EDIT_FORMAT =
  '<<<<<<< SEARCH\nlines as they are\n=======\nlines as they should be\n>>>>>>> REPLACE';

/** The room for a reply. It grows if a model is cut off. */
export const ANSWER_TOKENS = 6000;
const IDEA_LENGTH = 400;
const NOTES_LENGTH = 1500;

const SEARCH = /^\s*<{5,9} ?SEARCH\s*$/;
const DIVIDER = /^\s*={5,9}\s*$/;
const REPLACE = /^\s*>{5,9} ?REPLACE\s*$/;
const FENCE = /^\s*(`{3,}|~{3,})/;
const FILE_NAME = /^\W*(?:file\W+)?[\w./-]+\.\w+\W*$/i;
const LABEL = /^[\s#*_]*(IDEA|VALUES|NOTES)[*_]*(?::[*_]*|\s*$)\s*(.*)$/i;

/** What a model says in a reply about code. */
export interface CodeReply {
  readonly edits: readonly Edit[];
  /** New values for the parameters that are not code. */
  readonly values: Config;
  readonly idea: string | null;
  readonly notes: string | null;
  /** Why the reply gives no candidate, or null if it gives one. */
  readonly unreadable: string | null;
}

/** Reads the edits in a reply, and the labelled lines in the prose around them. */
export function readCodeReply({ text, cutOff }: Pick<Reply, 'text' | 'cutOff'>): CodeReply {
  const lines = linesOf(withoutThinking(text));
  const { edits, prose, fault } = lines.some((line) => SEARCH.test(line))
    ? editsIn(lines)
    : rewritesIn(lines);
  const parts = labelledParts(prose);
  const [values = {}] = findJson(parts.get('VALUES') ?? '', isJsonObject).map(({ value }) => value);
  const idea = (parts.get('IDEA') ?? parts.get(''))
    ?.trim()
    .split(/\n\s*\n/)[0]
    ?.replace(/\s+/g, ' ');
  const notes = parts.get('NOTES')?.trim();
  const reply = {
    edits,
    values: isJsonObject(values) ? values : {},
    idea: idea ? shorten(idea, IDEA_LENGTH) : null,
    notes: notes ? shorten(notes, NOTES_LENGTH) : null,
  };
  // The notes come last, so a reply that is cut off inside them has all of its edits.
  if (cutOff && (fault !== null || edits.length === 0 || !notes))
    return { ...reply, unreadable: 'The reply was cut off before its edits were complete.' };
  if (fault !== null || edits.length > 0 || Object.keys(reply.values).length > 0)
    return { ...reply, unreadable: fault };
  return {
    ...reply,
    unreadable: lines.some(Boolean) ? 'The reply held no SEARCH and REPLACE edit.' : 'The reply was empty.',
  };
}

interface Parts {
  readonly edits: readonly Edit[];
  /** The lines outside the edits. A null stands where an edit was. */
  readonly prose: readonly (string | null)[];
  readonly fault: string | null;
}

function editsIn(lines: readonly string[]): Parts {
  const edits: Edit[] = [];
  const prose: (string | null)[] = [];
  let heading = '';
  let body: string[] | null = null;
  const broken = (lack: string): Parts => ({
    edits,
    prose,
    fault: `Edit ${edits.length + 1} has no line ${lack}.`,
  });
  for (const line of lines) {
    if (SEARCH.test(line)) {
      if (body) return broken('">>>>>>> REPLACE"');
      body = [];
    } else if (body && REPLACE.test(line)) {
      // The code may have lines of equals signs too, so one that is just like the divider is preferred.
      const exact = body.indexOf('=======');
      const divider = exact >= 0 ? exact : body.findIndex((one) => DIVIDER.test(one));
      if (divider < 0) return broken('"=======" between the old lines and the new');
      edits.push({ heading, search: body.slice(0, divider), replace: body.slice(divider + 1) });
      prose.push(null);
      [heading, body] = ['', null];
    } else if (body) {
      body.push(line);
    } else if (!FENCE.test(line)) {
      prose.push(line);
      if (line.trim() && !LABEL.test(line)) heading = line;
    }
  }
  return body ? broken('">>>>>>> REPLACE"') : { edits, prose, fault: null };
}

/** A reply without edits may give a block anew, between fences. Of several under one heading, the longest counts. */
function rewritesIn(lines: readonly string[]): Parts {
  const byFile = new Map<string, Edit>();
  const prose: (string | null)[] = [];
  let open: { fence: string; body: string[] } | null = null;
  for (const line of lines) {
    const fence = FENCE.exec(line)?.[1];
    if (open && !(fence?.startsWith(open.fence) && line.trim() === fence)) {
      open.body.push(line);
    } else if (open) {
      const before = prose.findLast((one) => one?.trim()) ?? '';
      const heading = FILE_NAME.test(before.slice(0, 300)) ? before : '';
      const isLabelled =
        /^(?:VALUES|NOTES)$/i.test(LABEL.exec(before)?.[1] ?? '') && !LABEL.exec(before)?.[2];
      if (isLabelled || LABEL.test(open.body[0] ?? '')) prose.push(...open.body);
      else if (open.body.length > (byFile.get(heading)?.replace.length ?? 0))
        byFile.set(heading, { heading, search: null, replace: open.body });
      prose.push(null);
      open = null;
    } else if (fence) {
      open = { fence, body: [] };
    } else {
      prose.push(line);
    }
  }
  return { edits: [...byFile.values()], prose, fault: open && 'The code in the reply has no closing fence.' };
}

/** The text under each label, up to the next label or edit. What comes before any label is under the empty one. */
function labelledParts(prose: Parts['prose']): Map<string, string> {
  const parts = new Map<string, string>();
  let label: string | null = '';
  for (const line of prose) {
    const [, name, rest = ''] = LABEL.exec(line ?? '') ?? [];
    if (name) parts.set((label = name.toUpperCase()), rest);
    else if (line === null || (label !== 'NOTES' && FILE_NAME.test(line.slice(0, 300)))) label = null;
    else if (label !== null) parts.set(label, `${parts.get(label) ?? ''}\n${line}`);
  }
  return parts;
}
