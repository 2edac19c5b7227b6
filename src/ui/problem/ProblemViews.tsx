import { Tabs } from 'radix-ui';
import { useMemo, type ReactNode } from 'react';
import { describeFault, type Finding } from '../../formats/documents/problem-file';
import type { Parsed } from '../../problem/checking/parse';
import { CodeEditor } from '../controls/text/CodeEditor';
import type { LineMark } from '../controls/text/CodeMirror';
import { UndoButtons } from './UndoButtons';
import { changeDraft, VIEWS, type ProblemDraft } from './draft';
import type { ProblemEditor } from './editor';
import { ProblemForm } from './form/ProblemForm';

/** A key adds or removes at most so many characters, with its indent. More is a paste, which is undone by itself. */
const MOST_IN_A_KEY = 12;

interface Props {
  readonly draft: ProblemDraft;
  /** What the draft's text was read as. */
  readonly reading: Parsed<Finding>;
  readonly view: ProblemDraft['view'];
  readonly editor: ProblemEditor;
  /** The line of the text to go to. */
  readonly focus: { line: number } | null;
}

/** A draft as an overview, a form and a text, each in a tab. */
export function ProblemViews({ draft, reading, view, editor, focus }: Props): ReactNode {
  const { problem, errors, warnings } = reading;
  const marks = useMemo(
    () =>
      [...errors, ...warnings].map((finding, index): LineMark => ({
        line: finding.line,
        severity: index < errors.length ? 'error' : 'warning',
        message: describeFault(finding),
      })),
    [errors, warnings],
  );
  const change = (part: Partial<ProblemDraft>): void => changeDraft(draft.id, part);
  return (
    <Tabs.Root
      className="card"
      value={view}
      onValueChange={(next) => change({ view: next as keyof typeof VIEWS })}
    >
      <div className="problem-tabs">
        <Tabs.List className="tabs" aria-label="Views of the problem">
          {Object.entries(VIEWS).map(([name, label]) => (
            <Tabs.Trigger key={name} value={name} disabled={name === 'overview' && !problem}>
              {name === 'text' && isJson(draft.text) ? 'JSON' : label}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        <UndoButtons draft={draft} />
      </div>
      <Tabs.Content value="overview">{problem && <editor.Overview problem={problem} />}</Tabs.Content>
      <Tabs.Content value="form" tabIndex={-1}>
        <ProblemForm draft={draft} editor={editor} findings={[...errors, ...warnings]} />
      </Tabs.Content>
      <Tabs.Content value="text" tabIndex={-1}>
        <CodeEditor
          className="problem-text"
          label="The problem's text"
          language="yaml"
          value={draft.text}
          marks={marks}
          focus={focus}
          onChange={(typed) =>
            changeDraft(
              draft.id,
              { text: typed, view: 'text' },
              Math.abs(typed.length - draft.text.length) <= MOST_IN_A_KEY ? 'typing' : undefined,
            )
          }
        />
      </Tabs.Content>
    </Tabs.Root>
  );
}

export function isJson(text: string): boolean {
  return text.trimStart().startsWith('{');
}
