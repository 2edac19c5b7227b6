import { lazy, Suspense, type ReactNode } from 'react';
import './code-editor.css';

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

const CodeMirror = lazy(() => import('./CodeMirror'));

/** Grows with its text, and loads when it is first shown. */
export function CodeEditor({ className = '', ...props }: CodeEditorProps): ReactNode {
  return (
    <div className={`code-editor ${className}`}>
      <Suspense fallback={<pre aria-hidden>{props.value.slice(0, 5000)}</pre>}>
        <CodeMirror {...props} />
      </Suspense>
    </div>
  );
}
