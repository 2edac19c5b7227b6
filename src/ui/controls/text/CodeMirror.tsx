import { javascript } from '@codemirror/lang-javascript';
import { json } from '@codemirror/lang-json';
import { python } from '@codemirror/lang-python';
import { yaml } from '@codemirror/lang-yaml';
import { HighlightStyle, indentUnit, syntaxHighlighting } from '@codemirror/language';
import { setDiagnostics, type Diagnostic } from '@codemirror/lint';
import { Annotation, EditorState, type Extension } from '@codemirror/state';
import { placeholder as showPlaceholder } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { basicSetup, EditorView } from 'codemirror';
import { useEffect, useEffectEvent, useLayoutEffect, useRef, type ReactNode } from 'react';

export type CodeLanguage = 'javascript' | 'python' | 'json' | 'yaml' | 'text';

export interface LineMark {
  readonly line: number;
  readonly severity: 'error' | 'warning';
  readonly message: string;
}

export interface CodeEditorProps {
  readonly label: string;
  readonly language: CodeLanguage;
  readonly value: string;
  /** Called when the person types, but not for a new `value`. Without it the text is read-only. */
  readonly onChange?: (text: string) => void;
  readonly onBlur?: () => void;
  readonly placeholder?: string;
  readonly marks?: readonly LineMark[];
  /** Each new object moves the cursor to its line. */
  readonly focus?: { readonly line: number } | null;
  /** Added to the frame, whose `--least` and `--most` bound the editor's height. */
  readonly className?: string;
}

const LANGUAGES: Readonly<Record<CodeLanguage, () => Extension>> = {
  javascript,
  json,
  yaml,
  python: () => [python(), indentUnit.of('    ')],
  text: () => [],
};

const HIGHLIGHTS = HighlightStyle.define([
  {
    tag: [tags.propertyName, tags.function(tags.definition(tags.variableName))],
    color: 'var(--accent-text)',
  },
  { tag: tags.keyword, color: 'var(--code-keyword)' },
  { tag: [tags.string, tags.number, tags.bool, tags.null], color: 'var(--code-literal)' },
  { tag: tags.comment, color: 'var(--text-faint)', fontStyle: 'italic' },
  { tag: tags.punctuation, color: 'var(--text-faint)' },
]);

const fromProps = Annotation.define<boolean>();

export default function CodeMirror(props: CodeEditorProps): ReactNode {
  const { label, language, value, placeholder, marks, focus, onChange, onBlur } = props;
  const readOnly = !onChange;
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView | null>(null);
  const typed = useEffectEvent((text: string) => onChange?.(text));
  const currentValue = useEffectEvent(() => value);

  useLayoutEffect(() => {
    const view = new EditorView({
      parent: parent.current ?? undefined,
      doc: currentValue(),
      extensions: [
        basicSetup,
        LANGUAGES[language](),
        syntaxHighlighting(HIGHLIGHTS),
        placeholder ? showPlaceholder(placeholder) : [],
        EditorState.readOnly.of(readOnly),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (docChanged && !transactions.some((one) => one.annotation(fromProps)))
            typed(state.doc.toString());
        }),
      ],
    });
    editor.current = view;
    return () => view.destroy();
  }, [label, language, placeholder, readOnly]);

  // A new value goes in before the browser can deliver another key, since a late value would overwrite that key.
  useLayoutEffect(() => {
    const view = editor.current;
    if (!view) return;
    const [old, next] = [view.state.doc.toString(), view.state.toText(value).toString()];
    if (old !== next) view.dispatch({ changes: difference(old, next), annotations: fromProps.of(true) });
  }, [value]);

  useEffect(() => {
    const view = editor.current;
    if (!view || !marks) return;
    const diagnostics = marks.map(({ line, severity, message }): Diagnostic => {
      const { to, text } = lineOf(view, line);
      return { from: to - text.trimStart().length, to, severity, message };
    });
    view.dispatch(setDiagnostics(view.state, diagnostics));
  }, [marks, language]);

  useEffect(() => {
    const view = editor.current;
    if (!view || !focus) return;
    const { from } = lineOf(view, focus.line);
    view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: 'center' }) });
    view.focus();
  }, [focus]);

  return <div ref={parent} onBlur={onBlur} />;
}

function lineOf({ state: { doc } }: EditorView, line: number): { from: number; to: number; text: string } {
  return doc.line(Math.max(1, Math.min(line, doc.lines)));
}

/** Replacing only what differs leaves the cursor and the scroll position where they are. */
function difference(old: string, next: string): { from: number; to: number; insert: string } {
  const shortest = Math.min(old.length, next.length);
  let from = 0;
  while (from < shortest && old[from] === next[from]) from++;
  let tail = 0;
  while (tail < shortest - from && old.at(-1 - tail) === next.at(-1 - tail)) tail++;
  return { from, to: old.length - tail, insert: next.slice(from, next.length - tail) };
}
