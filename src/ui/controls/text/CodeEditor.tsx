import { lazy, Suspense, type ReactNode } from 'react';
import type { CodeEditorProps } from './CodeMirror';
import './code-editor.css';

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
