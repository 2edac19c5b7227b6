import { yaml } from '@codemirror/lang-yaml';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { setDiagnostics, type Diagnostic } from '@codemirror/lint';
import { tags } from '@lezer/highlight';
import { basicSetup, EditorView } from 'codemirror';
import { useEffect, useEffectEvent, useRef, type ReactNode } from 'react';
import { describeFault, type Finding } from '../../formats/problem-file';

interface Props {
  readonly text: string;
  readonly errors: readonly Finding[];
  readonly warnings: readonly Finding[];
  /** Each new object moves the cursor to its line. */
  readonly focus: { readonly line: number } | null;
  readonly onChange: (text: string) => void;
}

const HIGHLIGHTS = HighlightStyle.define([
  { tag: tags.propertyName, color: 'var(--accent-text)' },
  { tag: tags.comment, color: 'var(--text-faint)', fontStyle: 'italic' },
  { tag: tags.punctuation, color: 'var(--text-faint)' },
]);

export default function ProblemEditor({ text, errors, warnings, focus, onChange }: Props): ReactNode {
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView | null>(null);
  const edited = useEffectEvent(onChange);
  const firstText = useEffectEvent(() => text);

  useEffect(() => {
    const view = new EditorView({
      parent: parent.current ?? undefined,
      doc: firstText(),
      extensions: [
        basicSetup,
        yaml(),
        syntaxHighlighting(HIGHLIGHTS),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ 'aria-label': "The problem's text", tabindex: '0' }),
        EditorView.updateListener.of(({ docChanged, state }) => {
          if (docChanged) edited(state.doc.toString());
        }),
      ],
    });
    editor.current = view;
    return () => view.destroy();
  }, []);

  useEffect(() => {
    const view = editor.current;
    if (!view || view.state.doc.eq(view.state.toText(text))) return;
    view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text } });
  }, [text]);

  useEffect(() => {
    const view = editor.current;
    if (!view) return;
    const mark =
      (severity: Diagnostic['severity']) =>
      (finding: Finding): Diagnostic => {
        const { from, to, text: content } = view.state.doc.line(Math.min(finding.line, view.state.doc.lines));
        return {
          from: to - Math.min(to - from, content.trimStart().length),
          to,
          severity,
          message: describeFault(finding),
        };
      };
    view.dispatch(
      setDiagnostics(view.state, [...errors.map(mark('error')), ...warnings.map(mark('warning'))]),
    );
  }, [errors, warnings]);

  useEffect(() => {
    const view = editor.current;
    if (!view || !focus) return;
    const { from } = view.state.doc.line(Math.min(focus.line, view.state.doc.lines));
    view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: 'center' }) });
    view.focus();
  }, [focus]);

  return <div ref={parent} className="editor" />;
}
