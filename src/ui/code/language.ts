import { own } from '../../base/json';
import type { CodeLanguage } from '../controls/text/CodeMirror';

const BY_ENDING: Readonly<Record<string, CodeLanguage>> = {
  js: 'javascript',
  mjs: 'javascript',
  cjs: 'javascript',
  ts: 'javascript',
  py: 'python',
  json: 'json',
  yaml: 'yaml',
  yml: 'yaml',
};

export function languageOf(file: string): CodeLanguage {
  return own(BY_ENDING, file.toLowerCase().split('.').at(-1) ?? '') ?? 'text';
}
