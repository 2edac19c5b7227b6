import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import globals from 'globals';
import typescript from 'typescript-eslint';
import structure from './lint/structure.js';

const TESTS = ['**/*.test.ts', 'src/test-support/**', 'e2e/**'];
const HOST_GLOBALS = ['window', 'document', 'localStorage', 'indexedDB', 'Worker', 'process', 'Buffer'];

const NO_WEAK_MAP = { name: 'WeakMap', message: 'Cache by object with src/base/memoise.' };

const ROUNDING = 'Engines round this differently, so one seed would give two runs. Use src/numeric.';
const INEXACT = 'exp expm1 log log1p log2 log10 pow cbrt hypot sin cos tan atan atan2 sinh cosh tanh asinh';

export default typescript.config(
  { ignores: ['dist', '**/*.d.ts', 'test-results', 'playwright-report', '.cache', 'python'] },
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ['**/*.{ts,tsx}'],
    ignores: [...TESTS, '*.config.ts'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/restrict-template-expressions': [
        'error',
        { allowNumber: true, allowBoolean: true },
      ],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/no-unnecessary-condition': ['error', { allowConstantLoopConditions: true }],
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  {
    files: ['**/*.test.ts', 'src/test-support/**', 'e2e/**/*.ts', '*.config.ts'],
    extends: [typescript.configs.recommended],
  },
  { files: ['src/ui/**/*.{ts,tsx}'], extends: [reactHooks.configs.flat.recommended] },
  {
    files: ['src/**/*.{ts,tsx}'],
    plugins: { structure },
    rules: { 'structure/layers': 'error', 'structure/no-cycle': 'error', 'structure/folder-size': 'error' },
  },
  {
    files: ['src/**/*.{ts,tsx}'],
    ignores: [...TESTS, 'src/base/memoise.ts'],
    rules: {
      'no-restricted-globals': ['error', NO_WEAK_MAP],
    },
  },
  {
    // All of this runs in the page, in its workers and in Node.
    files: ['src/**/*.ts'],
    ignores: [...TESTS, 'src/base/memoise.ts', 'src/{storage,worker,cli,python,ui}/**', '**/node/**'],
    rules: {
      'no-restricted-globals': ['error', NO_WEAK_MAP, ...HOST_GLOBALS],
      'no-restricted-imports': ['error', 'react'],
    },
  },
  {
    // Array indexes in numeric loops are in range by construction.
    files: [
      'src/{numeric,pareto}/**',
      'src/searches/pareto/proposers/builtin/**',
      'src/searches/pareto/beliefs/{adjusted-effect,check-effect,prior}.ts',
      'src/searches/pareto/noise/doubt.ts',
      'src/problem/linear/**/*.ts',
      'bench/**/*.ts',
    ],
    rules: { '@typescript-eslint/no-non-null-assertion': 'off' },
  },
  {
    files: ['src/{numeric,pareto,problem,run,analysis,engine,searches}/**'],
    ignores: TESTS,
    rules: {
      'no-restricted-properties': [
        'error',
        ...INEXACT.split(' ').map((property) => ({ object: 'Math', property, message: ROUNDING })),
        { object: 'Math', property: 'random', message: 'Randomness derives from the seed.' },
      ],
      'no-restricted-syntax': ['error', { selector: 'BinaryExpression[operator="**"]', message: ROUNDING }],
    },
  },
);
